"""Draws resources against time, coloured by status: a day in columns, and a week in rows."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime, time
from functools import partial
from itertools import groupby
from math import ceil

from babel.dates import format_time

from bot.chat.schedule.screens.canvas import FAINT, INK, PAPER, Box, Canvas, drawable
from bot.i18n import Words, capital
from core.bookings.model import Status
from core.schedule.rescue import is_displaced
from core.schedule.workload import Block, ResourceDay
from core.studio.model import Studio
from core.times.spans import DAY, Span

_WIDTH, _MARGIN, _HEAD, _FOOT = 1280, 32, 170, 90
_CLOSED, _OFF, _RULE, _NOW = "#eef0f3", "#c9cfd8", "#dde2e8", "#e5484d"
_COLOURS = {  # fill and edge
    Status.PENDING: ("#fff1bf", "#e0a800"),
    Status.CONFIRMED: ("#cdeed8", "#3ba565"),
    Status.COMPLETED: ("#d8e7fb", "#5b92dd"),
    Status.NO_SHOW: ("#fbd9d7", "#dd6660"),
}
_DISPLACED = ("#f1d5f7", "#a23bb8")
_OUTSIDE = ("#e9e2d6", "#c4b79f")
_EMPTY_CLASS = (PAPER, "#9aa5b1")


def draw(language: str, studio: Studio, title: str, now: datetime, is_week: bool, *strips: ResourceDay) -> bytes:
    """The picture as a PNG file. This runs in a process of its own, so nothing here may import aiogram."""
    sheet = Sheet(Words(language, studio), studio, strips, title, now)
    return sheet.week() if is_week else sheet.day()


class Sheet:
    """One picture, with a strip for each resource's day. They come in order of day."""

    def __init__(self, words: Words, studio: Studio, strips: Sequence[ResourceDay], title: str, now: datetime) -> None:
        self._words, self._studio, self._strips, self._title, self._now = words, studio, strips, title, now
        edges = [
            self._hour(strip, moment)
            for strip in strips
            for span in (*strip.working, *(block.span for block in strip.blocks))
            for moment in span
        ]
        first = min(int(min(edges)), 23)
        self._hours = range(first, max(ceil(max(edges)), first + 1) + 1)

    def day(self) -> bytes:
        hours = len(self._hours) - 1
        body = Box(150, _HEAD, _WIDTH - _MARGIN, _HEAD + hours * max(84, min(130, 1200 // hours)))
        canvas, width = self._begin(body), body.width / len(self._strips)

        def y(hour: float) -> float:
            return body.top + body.height * self._share(hour)

        def column(left: float, start: float, end: float) -> Box:
            return Box(left, y(start), left + width, y(end))

        for place, strip in enumerate(self._strips):
            left = body.left + width * place
            name_at = left + width / 2, body.top - 26
            canvas.write(name_at, strip.resource.name, 25, width - 10, strong=True, anchor="mm")
            self._strip(canvas, strip, partial(column, left))
        for hour in self._hours:
            canvas.write((body.left - 14, y(hour)), self._clock(hour), 22, 130, FAINT, anchor="rm")
        return canvas.png()

    def week(self) -> bytes:
        days = [list(strips) for _, strips in groupby(self._strips, lambda strip: strip.day)]
        alone, gap = len(days[0]) == 1, 16
        height = 88 if alone else 62 if len(days[0]) <= 3 else 34
        bottom = _HEAD + len(self._strips) * height + (len(days) - 1) * gap
        body = Box(140 if alone else 270, _HEAD, _WIDTH - _MARGIN - 20, bottom)
        canvas, top = self._begin(body), body.top

        def x(hour: float) -> float:
            return body.left + body.width * self._share(hour)

        def row(top: float, start: float, end: float) -> Box:
            return Box(x(start), top, x(end), top + height)

        for strips in days:
            colour = _NOW if strips[0].day == self._studio.day_of(self._now) else INK
            day = capital(self._words.dated(strips[0].day, "E d"))
            canvas.write((_MARGIN, top + height / 2), day, 25, 104, colour, strong=True)
            for strip in strips:
                if not alone:
                    canvas.write((body.left - 12, top + height / 2), strip.resource.name, 21, 124, anchor="rm")
                self._strip(canvas, strip, partial(row, top))
                top += height
            top += gap
        widest = max(canvas.measure(self._clock(hour), 21) for hour in self._hours) + 16
        for hour in self._hours[:: ceil(widest * (len(self._hours) - 1) / body.width)]:
            canvas.write((x(hour), body.top - 22), self._clock(hour), 21, widest, FAINT, anchor="mm")
        return canvas.png()

    def _begin(self, body: Box) -> Canvas:
        """A canvas with the title above the body, and the key to the colours below it."""
        canvas, room = Canvas(_WIDTH, int(body.bottom) + _FOOT), _WIDTH - 2 * _MARGIN
        names = {strip.resource.name for strip in self._strips}
        canvas.write((_MARGIN, 48), self._title, 38, room, strong=True)
        about = [self._studio.name, *(names if len(names) == 1 else ()), self._words.zone_name()]
        canvas.write((_MARGIN, 92), " · ".join(about), 24, room, FAINT)
        left, middle = float(_MARGIN), body.bottom + 52
        key = {f"picture-{status}": colours for status, colours in _COLOURS.items()}
        if any(self._is_displaced(block) for strip in self._strips for block in strip.blocks):
            key["picture-displaced"] = _DISPLACED
        for name, (fill, edge) in (key | {"picture-off": (_OFF, _OFF), "picture-closed": (_CLOSED, _RULE)}).items():
            label = self._words.label(name)
            canvas.fill(Box(left, middle - 12, left + 24, middle + 12), fill, edge, 5)
            canvas.write((left + 32, middle), label, 22, room, FAINT)
            left += 62 + canvas.measure(label, 22)
        return canvas

    def _strip(self, canvas: Canvas, strip: ResourceDay, between: Callable[[float, float], Box]) -> None:
        """`between` gives the part of the strip from one hour to another."""

        def box_of(span: Span) -> Box:
            start, end = self._hour(strip, span.start), self._hour(strip, span.end)
            return between(start, max(end, start + 1 / 12))  # the clocks may go back in between

        canvas.fill(between(self._hours[0], self._hours[-1]), _CLOSED)
        for colour, spans in ((PAPER, strip.working), (_OFF, strip.off)):
            for span in spans:
                canvas.fill(box_of(span), colour)
        for hour in self._hours[:-1]:
            canvas.frame(between(hour, hour + 1), _RULE)
        for span in strip.outside:
            self._busy(canvas, box_of(span))
        if self._hours[0] < (now := self._hour(strip, self._now)) < self._hours[-1]:
            canvas.line(between(now, now), _NOW, 3)
        for block in strip.blocks:
            self._block(canvas, block, box_of(block.span).inset(3, 3))

    def _busy(self, canvas: Canvas, box: Box) -> None:
        """An outside calendar's time, which has no title."""
        canvas.fill(box, *_OUTSIDE)
        if box.height >= 24:
            at = box.left + 8, box.top + min(box.height / 2, 20)
            canvas.write(at, self._words.label("outside-picture"), 18, box.width - 14, FAINT)

    def _block(self, canvas: Canvas, block: Block, box: Box) -> None:
        # In a class, the colour is that of whoever most needs attention.
        statuses = {Status.PENDING if b.status is Status.AWAITING_PAYMENT else b.status for b in block.bookings}
        colours = next((_COLOURS[status] for status in _COLOURS if status in statuses), _EMPTY_CLASS)
        canvas.fill(box, *_DISPLACED if self._is_displaced(block) else colours, 7)
        size = 22 if box.height >= 34 and box.width >= 130 else 18
        pitch, room = size + 4, box.width - 14
        captions = self._captions(block)[: int((box.height - 2) // pitch)]
        if captions and room < 3 * size:
            initials = "".join(word[0] for word in drawable(captions[0][0]).split() if word[0].isalpha())[:2]
            middle = box.left + box.width / 2, box.top + box.height / 2
            canvas.write(middle, initials, size, box.width - 4, strong=True, anchor="mm")
            return
        top = box.top + min(8, (box.height - pitch * len(captions)) / 2) + pitch / 2
        for row, (full, short) in enumerate(captions):
            own_size = size - 2 if row else size
            text = full if canvas.measure(full, own_size, strong=not row) <= room else short
            canvas.write((box.left + 8, top + row * pitch), text, own_size, room, strong=not row)

    def _is_displaced(self, block: Block) -> bool:
        return any(is_displaced(self._studio, booking) for booking in block.bookings)

    def _captions(self, block: Block) -> list[tuple[str, str]]:
        """Each in full and in short. The most telling comes first, as a small block has room for one."""
        words, service = self._words, self._studio.find_service(block.service)
        start = words.time(block.span.start)
        when = f"{start}–{words.time(block.span.end)}", start
        if service and (service.seats > 1 or not block.bookings):
            taken = sum(booking.seats for booking in block.bookings)
            title, detail = service.name, words.label("picture-seats", taken=taken, seats=service.seats)
        else:
            title, detail = block.bookings[0].name, block.bookings[0].terms.name
        return [(title, title.partition(" ")[0]), (detail, detail), when]

    def _hour(self, strip: ResourceDay, moment: datetime) -> float:
        """What the wall clock reads, from 0 to 24: other days fall on the strip's edges."""
        local = moment.astimezone(self._studio.zone)
        return min(max((local.date() - strip.day) / DAY * 24 + local.hour + local.minute / 60, 0), 24)

    def _share(self, hour: float) -> float:
        return (hour - self._hours[0]) / (len(self._hours) - 1)

    def _clock(self, hour: int) -> str:
        return format_time(time(hour % 24), "short", UTC, self._words.locale)
