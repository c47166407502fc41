"""The buttons that put bookings into calendars."""

from bot.chat.taps import Number, Small, Tap


class AddToCalendar(Tap, prefix="I"):
    booking: Number


class Feeds(Tap, prefix="IL"):
    page: Small = 0


class OpenFeed(Tap, prefix="IO"):
    resource: Small = 0
    """With none, all that the person may follow."""


class RevokeFeed(Tap, prefix="IR"):
    feed: Number
