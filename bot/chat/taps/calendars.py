"""The buttons that put bookings into calendars, and take busy time from them."""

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


class Outside(Tap, prefix="IB"):
    """A resource's outside calendars or, with none, whose to show."""

    resource: Small = 0
    page: Small = 0
    read: bool = False
    """Read them now."""
    fresh: bool = False


class Disconnect(Tap, prefix="ID"):
    calendar: Number
    sure: bool = False
