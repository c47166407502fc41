"""Money that pays for nothing, and so is owed back."""

from dataclasses import replace

from core.exchange.events import decimal_text
from core.money.payments import Needless, Payment, Refund
from core.notices import Notice, Topic, to_staff
from storage.clients import directory
from storage.money import passes, payments
from storage.transaction import Transaction


async def set_aside(tx: Transaction, payment: Payment, client: int, why: Needless) -> None:
    """List it among the refunds, and tell both sides. One with no money behind it only makes way."""
    spare = await payments.save(tx, replace(payment.owed_back(), spare=True, client=client, payer=None))
    if spare.refund:
        await tx.notify(to_staff(Topic.SPARE, tx.studio, payment=spare.id, why=why))
        await announce(tx, "payment.owed_back", spare, why)


async def keep(tx: Transaction, payment: Payment, client: int) -> None:
    """Set aside what staff have already chosen not to pay back."""
    kept = replace(payment.settled(Refund.KEPT, tx.signer), spare=True, client=client)
    await announce(tx, "payment.settled", await payments.save(tx, kept))


async def put_to_use(tx: Transaction, spare: Payment) -> None:
    """Take it off the refunds, since its visit needs it after all. The row stays as a note of that."""
    await announce(tx, "payment.settled", await payments.save(tx, spare.settled(Refund.REBOOKED, tx.signer)))
    await tx.notify(to_staff(Topic.SPARE, tx.studio, payment=spare.id))


async def announce(tx: Transaction, event: str, payment: Payment, why: Needless | None = None) -> None:
    """Log what has become of a payment that no booking has, and tell its client."""
    await tx.log(
        event,
        None,
        payment=payment.id,
        client=payment.client,
        amount=decimal_text(await passes.owed_on(tx, tx.studio, payment)),
        currency=payment.currency,
        charge=payment.provider_charge,
        refund=payment.refund and payment.refund.value,
    )
    if payment.client and (person := (await directory.client(tx, tx.studio, payment.client)).person):
        about = {"payment": payment.id, "client": payment.client, "why": why}
        await tx.notify([Notice(Topic.SPARE, person, data=about)])
