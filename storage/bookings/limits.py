"""Counts a client's request against the limits of one account."""

from core.bookings import lifecycle
from core.bookings.limits import REQUESTS_AN_HOUR, Act, check_waiting
from core.bookings.model import Booking, Client
from core.errors import Refusal, RefusalCode
from storage.bookings import queries
from storage.clients import acts, directory
from storage.transaction import Transaction


async def count_request(tx: Transaction, client: Client, held: Booking) -> None:
    await count_act(tx, client)
    if not lifecycle.approves_itself(tx.studio, held, await directory.history(tx, client.id)):
        check_waiting(held, await queries.alive_for(tx, tx.studio, tx.account.id, tx.now))


async def count_act(tx: Transaction, client: Client) -> None:
    if (await acts.last_hour(tx, client)).count(Act.REQUEST) >= REQUESTS_AN_HOUR:
        raise Refusal(RefusalCode.TOO_MANY_REQUESTS, limit=REQUESTS_AN_HOUR)
    await acts.note(tx, client, Act.REQUEST)
