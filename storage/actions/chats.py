"""What follows when a chat has moved, changed its language, closed to the bot, or opened again."""

from dataclasses import replace

from sqlalchemy import delete

from core.access import Right
from core.notices import Notice, Topic, new_menu, to_owners, to_staff
from storage.actions.action import action
from storage.chat import people
from storage.clients import directory
from storage.db.tables import outbox
from storage.studio import staff_chats
from storage.transaction import Transaction


@action(Right.OPERATE, key=None)
async def follow_chat(tx: Transaction, old: int, new: int) -> None:
    """The staff group has become a supergroup, with a new id and none of the old messages."""
    if tx.studio.staff_chat == old:
        await staff_chats.set_chat(tx, new)


@action(Right.OPERATE, key=None)
async def lose_chat(tx: Transaction, chat: int) -> None:
    """The bot cannot post in the staff group. Cards go to the owners until it can again."""
    if tx.studio.staff_chat == chat:
        await _shut_out(tx)


@action(Right.OPERATE, key=None)
async def regain_chat(tx: Transaction, chat: int) -> None:
    if tx.studio.staff_chat == chat:
        await staff_chats.set_chat(tx, chat, tx.studio.staff_thread)


@action(Right.OPERATE, key=None)
async def lose_thread(tx: Transaction) -> None:
    """The forum topic for cards is closed or gone. They go to the general one or, if it was that, to the owners."""
    if tx.studio.staff_thread:
        await staff_chats.set_chat(tx, tx.studio.staff_chat)
    else:
        await _shut_out(tx)


@action(Right.BELONG, key=None)
async def welcome_back(tx: Transaction) -> None:
    """One of the staff can be written to at last: give them their menu, and the cards that they missed."""
    await tx.notify([new_menu(tx.account.id)])
    if tx.account.id in tx.studio.card_chats:
        await staff_chats.repost_cards(tx)


@action(Right.BELONG, key=None)
async def renew_menu(tx: Transaction) -> None:
    """One of the staff has changed their language, which a chat's own menu does not follow by itself."""
    await tx.notify([new_menu(tx.account.id)])


@action(Right.OPERATE, key=None)
async def ask_to_phone(tx: Transaction, booking_id: int) -> None:
    """A client did not get the news of their booking."""
    booking = await tx.booking(booking_id)
    if booking.requested_at:
        await tx.notify(to_staff(Topic.CARD, tx.studio, booking))
        await tx.notify(to_staff(Topic.PHONE_CLIENT, tx.studio, booking, status=booking.status))


@action(Right.OPERATE, key=None)
async def report_undelivered(tx: Transaction, booking_id: int | None, error: str) -> None:
    await tx.notify(to_owners(Topic.UNDELIVERED, tx.studio, about=booking_id, error=error))


@action(Right.OPERATE, key=None)
async def divert_files(tx: Transaction, notice_id: int) -> None:
    """The staff group will not take a notice's files, so the owners get them. Both hear why."""
    ours = outbox.c.id == notice_id, outbox.c.studio == tx.studio.number
    if not (notice := (await tx.execute(delete(outbox).where(*ours).returning(*outbox.c))).first()):
        return
    client = (await tx.booking(notice.booking)).client if notice.booking else notice.data["client"]
    await tx.notify(to_staff(Topic.FILES_DIVERTED, tx.studio, client=client))
    await tx.notify(to_owners(Topic.FILES_DIVERTED, tx.studio, client=client))
    diverted = Notice(
        notice.topic, 0, notice.booking, data=notice.data | {"diverted": True, "client": client}, for_staff=True
    )
    await tx.notify(replace(diverted, chat=owner) for owner in tx.studio.alert_chats)


@action(Right.OPERATE, key=None)
async def report_not_diverted(tx: Transaction, client_id: int) -> None:
    """An owner could not be sent such files. If that goes for all of them, the group has to know."""
    client, owners = (
        await directory.client(tx, tx.studio, client_id),
        [await people.find(tx, each) for each in tx.studio.alert_chats],
    )
    if all(owner and owner.blocked for owner in owners):
        await tx.notify(to_staff(Topic.FILES_DIVERTED, tx.studio, client=client.id, lost=True))


async def _shut_out(tx: Transaction) -> None:
    if not tx.studio.staff_chat_lost:
        await tx.notify(to_owners(Topic.CHAT_LOST, tx.studio))
        await staff_chats.revise(tx, staff_chat_lost=True)
