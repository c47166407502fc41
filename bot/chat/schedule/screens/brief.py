"""Short forms for long lists, so that a full page stays within Telegram's limit."""

from datetime import datetime

from babel.dates import format_interval

from bot.i18n import Words, capital
from core.bookings.model import Booking
from core.times.periods import Period


def mark(words: Words, booking: Booking) -> str:
    """Its status, or a warning that the studio cannot keep it."""
    if booking.rescue and booking.deadline:
        return words.label("mark-displaced")
    return words.label("status-mark", status=booking.status)


def period_name(words: Words, period: Period) -> str:
    """11–17 Jan 2027"""
    return str(format_interval(period.first, period.last, "yMMMd", locale=words.locale))


def dated(words: Words, moment: datetime, now: datetime) -> str:
    """A moment that may lie years back: with its year, unless that is this one."""
    local = moment.astimezone(words.zone)
    if local.year == now.astimezone(words.zone).year:
        return capital(words.moment(moment))
    return f"{words.dated(local.date(), 'medium')}, {words.time(moment)}"
