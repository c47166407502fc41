"""A week or a month in figures."""

from datetime import date

from bot.chat.screen import Button, Screen, button, paged
from bot.chat.taps.schedule import Figures
from bot.i18n import Html, Words, bold, capital, clip, dotted, lines, paragraphs
from core.bookings.model import Status
from core.parsing.quotes import write_amount
from core.schedule.figures import Load, Money, Summary
from core.studio.model import Studio
from core.times.periods import Period
from core.times.spans import DAY

PAGE = 20


def figures(words: Words, studio: Studio, summary: Summary, period: Period, tap: Figures, *, is_own: bool) -> Screen:
    """With `is_own`, just the line of the specialist who is reading."""

    def to(label: str, day: date, kind: str = tap.period) -> Button:
        return button(words.label(label), tap.but(period=kind, day=day.toordinal(), page=0))

    statuses, other = summary.statuses, "month" if tap.period == "week" else "week"
    name = words.period(period) if tap.period == "week" else capital(words.dated(period.first, "LLLL y"))
    waiting = statuses[Status.PENDING] + statuses[Status.AWAITING_PAYMENT]
    loads, arrows = paged(words, summary.loads, tap.page, PAGE, lambda n: tap.but(page=n))
    text = paragraphs(
        dotted(bold(name), studio.name),
        lines(
            words(
                "figures-bookings",
                booked=summary.booked,
                came=statuses[Status.COMPLETED],
                no_shows=statuses[Status.NO_SHOW],
                ahead=statuses[Status.CONFIRMED],
            ),
            words("figures-refilled", count=summary.refilled),
            words("figures-cancelled", count=statuses[Status.CANCELLED]),
            words("figures-waiting", count=waiting) if waiting else None,
            words("figures-rejected", count=count) if (count := statuses[Status.REJECTED]) else None,
            words("figures-expired", count=count) if (count := statuses[Status.EXPIRED]) else None,
        ),
        lines(
            words("figures-takings", amount=_money(words, summary.takings) or "0"),
            *(
                words(f"figures-{name}", amount=_money(words, part))
                for name, part in (("passes", summary.passes), ("deposits", summary.deposits))
                if part
            ),
            words("figures-expected", amount=_money(words, summary.expected)) if summary.expected else None,
        ),
        lines(words("figures-loads"), *(_load(words, load) for load in loads)) if loads else None,
    )
    if is_own:
        text = paragraphs(
            dotted(bold(name), studio.name),
            lines(*(_load(words, load) for load in loads)) or words("figures-count", count=0),
        )
    rows = [
        arrows,
        [to("figures-earlier", period.first - DAY), to("figures-later", period.last + DAY)],
        [to(f"figures-{other}", date.fromordinal(tap.day), other)],
    ]
    return Screen(text, rows)


def _load(words: Words, load: Load) -> Html:
    fullness = None if load.fullness is None else f"{load.fullness:.0%}"
    count = words("figures-count", count=load.bookings)
    share = None
    if load.share:
        least, most, amount = min(load.by_percent), max(load.by_percent), _money(words, load.share)
        if least == most:
            share = words("figures-share", percent=write_amount(most), amount=amount)
        else:
            share = words("figures-shares", least=write_amount(least), most=write_amount(most), amount=amount)
    return dotted(clip(load.specialist.name), fullness, count, _money(words, load.takings), share)


def _money(words: Words, money: Money) -> str:
    return " + ".join(words.money(amount, currency) for currency, amount in money.items())
