"""Gives the salon a past: clients who come back, and time off that repeats."""

from datetime import datetime, time

from bot.demo.stage import Stage
from core.access import Account
from core.parsing.phones import Phone
from core.parsing.texts import read_name, read_text
from core.parsing.weekly_off import read_weekly_off
from core.studio.model import Studio
from core.times.spans import DAY, Span
from storage.actions import client_cards, hold, series, staff_booking, time_off
from storage.actions.action import Call


async def fill(stage: Stage, studio: Studio, present: datetime, regular: tuple[Account, Phone]) -> None:
    """Enter what the desk knew before the sample week. Days are counted from `present`, when the demo begins."""
    db, now, words = stage.app.db, stage.clock.now(), stage.sample.regulars
    desk = Call(db, studio.number, now, Account(stage.staff[1].id, stage.staff[1].first_name))

    def at(days: int, hour: int) -> datetime:
        return datetime.combine(studio.day_of(present) + days * DAY, time(hour), studio.zone).astimezone(now.tzinfo)

    await time_off.block(desk, "boris", Span(now, now + DAY), weekly=read_weekly_off(words.weekly_off)[0])

    # The second visitor has only ever phoned. His last haircut is as long ago as its `recall`.
    caller = stage.sample.visitors[1]
    for days in (-56, -28):
        cut = await staff_booking.enter(
            desk, "haircut", at(days, 11), read_name(caller.name), Phone(caller.phone), "anna"
        )
    await client_cards.set_note(desk, cut.client, read_text(words.caller_note))

    # The regular has one visit left of her series, and a second record under her nickname.
    account, phone = regular
    await hold.introduce(Call(db, studio.number, now, account), phone=phone, is_shared=True)
    first = await series.enter(desk, "manicure", at(2 - 14, 12), read_name(account.name), phone, count=3)
    await client_cards.set_note(desk, first.client, read_text(words.note))
    await staff_booking.enter(desk, "haircut", at(-14, 12), read_name(words.nickname), phone, "anna")
