"""Changes who a studio's staff are and where their cards go, so that no request is left where nobody looks."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import delete, insert, select

from core.chat import menu_commands
from core.notices import Notice, Topic, new_menu, redraw, to_staff
from core.studio.model import Member, Role
from storage.bookings import queries
from storage.chat import presence
from storage.db.tables import bookings, cards, outbox, staff
from storage.studio import invites
from storage.transaction import Transaction


async def set_staff(tx: Transaction, members: Sequence[Member]) -> None:
    if set(members) == set(tx.studio.staff):
        return
    for owner in set(tx.studio.holders(Role.OWNER)) - {member.id for member in members if member.role is Role.OWNER}:
        await invites.withdraw(tx, owner)  # or they could let themselves back in
    ended = {(each.role, each.resource) for each in tx.studio.staff if each.id not in {member.id for member in members}}
    spare = await invites.open_to_staff(tx, tx.studio.number, tx.now)
    await invites.void(tx, (link for link in spare if (link.data["role"], link.data.get("resource")) in ended))
    await presence.keep_only(tx, tx.studio.number, [member.id for member in members if tx.studio.member(member.id)])
    await tx.execute(delete(staff).where(staff.c.studio == tx.studio.number))
    for member in members:
        row = {"studio": tx.studio.number, "person": member.id, "role": member.role, "resource": member.resource}
        await tx.execute(insert(staff), row)
    await revise(tx)


async def set_chat(tx: Transaction, chat: int | None, thread: int | None = None) -> None:
    studio = tx.studio
    if (chat, thread, False) != (studio.staff_chat, studio.staff_thread, studio.staff_chat_lost):
        await revise(tx, staff_chat=chat, staff_thread=thread, staff_chat_lost=False)


async def revise(tx: Transaction, **columns: Any) -> None:
    """Revise the studio. Menus follow, and if its card chats change, so do unsent notices and open cards."""
    before = tx.studio
    await tx.revise(**columns)
    if tx.studio.card_chats != before.card_chats:
        await _move_cards(tx)
    old, new = menu_commands.by_chat(before), menu_commands.by_chat(tx.studio)
    await tx.notify(new_menu(chat) for chat in old | new if old.get(chat) != new.get(chat))


async def _move_cards(tx: Transaction) -> None:
    unsent = delete(outbox).where(outbox.c.studio == tx.studio.number, outbox.c.for_staff).returning(*outbox.c)
    rows = sorted(await tx.execute(unsent), key=lambda row: row.id)
    once_each = {(row.topic, row.booking, row.due_at, str(row.data)): row for row in rows}.values()
    await tx.notify(
        Notice(row.topic, chat, row.booking, row.due_at if row.planned else None, row.data, for_staff=True)
        for row in once_each
        for chat in tx.studio.card_chats
    )
    await repost_cards(tx)


async def repost_cards(tx: Transaction) -> None:
    """Show the desk every request that is not settled. A card that is already there is only refreshed."""
    for booking in await queries.unsettled(tx, tx.studio, tx.now):
        if not booking.follows:
            await tx.notify(to_staff(Topic.CARD, tx.studio, booking))
    await redraw_cards(tx)  # some fell behind while the bot could not write there


async def redraw_cards(tx: Transaction) -> None:
    """Redraw the cards that are behind their bookings, and post none. Being planned, they give way to news."""
    behind = select(cards).join(bookings, bookings.c.id == cards.c.booking).where(cards.c.version != bookings.c.version)
    here = cards.c.studio == tx.studio.number, cards.c.chat.in_(tx.studio.card_chats)
    await tx.notify(
        redraw(card.booking, card.chat, card.message, tx.now)
        for card in await tx.execute(behind.where(*here).order_by(cards.c.id.desc()))
    )
