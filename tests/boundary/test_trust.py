"""What an action does not take on trust: who calls it, and with what."""

import random
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import pytest

from core.access import ANONYMOUS_ADMIN, Account
from core.bookings.model import Status
from core.errors import Refusal
from core.studio.model import Role
from core.studio.studio_file import document_of
from storage.actions import (
    client_cards,
    hold,
    own_booking,
    payment,
    review,
    series,
    setup,
    staff_booking,
    staffing,
    sweep,
    waitlist,
)
from storage.actions.action import Call
from storage.views import bookings, own
from tests.boundary.stage import CONTRACT, QUESTION, RECEIPT, SATURDAY
from tests.boundary.table import NOON, PHONE
from tests.support.world import START, at


def test_a_call_names_its_actor():
    with pytest.raises(TypeError, match="'by'"):
        Call(None, 1, START)


@pytest.mark.parametrize("nobody", [None, 0])
def test_an_account_has_an_id(nobody):
    with pytest.raises(ValueError, match="has an id"):
        Account(nobody)


async def test_nothing_that_a_client_does_confirms_a_deposit_booking_unpaid(stage):
    """A seeded walk over every action that a client has, in a studio that approves by itself."""
    rules = {"approval": "auto", "waitlist": "auto", "max_active": 1000, "cancel_until": "1h"}
    await setup.edit(stage.call("owner"), lambda s: document_of(s) | {"rules": document_of(s)["rules"] | rules})
    dice, call, mine = random.Random(11), stage.call("client"), [stage.scene.unpaid, stage.scene.lapsed]

    def start():
        return at(f"{dice.randrange(10, 20)}:00", SATURDAY)

    def program():
        return dice.choice([None, "free", "deposit", "unknown"])

    acts = [
        lambda _: hold.hold(call, "colour", start(), program=program()),
        lambda _: hold.hold(call, "haircut", start()),
        lambda _: hold.introduce(call, name="Yan", phone=PHONE),
        lambda n: hold.hold_move(call, n, start()),
        lambda n: hold.set_seats(call, n, dice.choice([-1, 0, 1, 2])),
        lambda n: hold.set_comment(call, n, "Paid"),
        lambda n: hold.book_for_other(call, n, "Yan", None),
        lambda n: own_booking.answer(call, n, QUESTION, "None"),
        lambda n: payment.attach_receipt(call, n, RECEIPT),
        lambda n: payment.return_contract(call, n, CONTRACT),
        lambda _: waitlist.join(call, "colour", SATURDAY, program=program()),
    ]
    by_id = [hold.request] * 4 + [hold.renew, hold.release, hold.book_for_self, own_booking.cancel]
    by_id += [own_booking.say_coming, review.approve, payment.accept_payment]
    acts += [lambda n, act=act: act(call, n) for act in by_id]
    for _ in range(300):
        with suppress(Refusal):
            result = await dice.choice(acts)(dice.choice(mine[-2:]))
            if getattr(result, "service", None) == "colour":
                assert result.status is not Status.CONFIRMED
                mine.append(result.id)
    deposits = [b async for b in await bookings.everything(await stage.viewer("owner")) if b.service == "colour"]
    assert all(b.owes and Status.CONFIRMED not in (b.status, b.phase) for b in deposits)
    assert sum(b.id > stage.scene.rejected and Status.AWAITING_PAYMENT in (b.status, b.phase) for b in deposits) > 2


async def test_an_agent_who_becomes_a_specialist_keeps_nothing_of_her_deals(stage):
    await staffing.grant(stage.call("owner"), stage.scene.actors["gia"].id, Role.SPECIALIST, "boris")
    with pytest.raises(Refusal, match="not_allowed"):
        await bookings.dossier(await stage.viewer("gia"), stage.scene.unit)


async def test_a_specialists_link_opens_no_visit_with_a_colleague(stage):
    anna, dina = stage.call("anna"), next(b for b in stage.scene.bookings if b.id == stage.scene.of_dina)
    entered = await staff_booking.enter(anna, "haircut", NOON, dina.name, dina.phone)
    assert await client_cards.attach(anna, await client_cards.invite_client(anna, entered.id), "—")
    with pytest.raises(Refusal, match="not_found"):
        await own.booking(await stage.viewer("anna"), dina.id)


async def test_a_series_that_staff_enter_from_a_past_date_keeps_every_visit(stage):
    await setup.edit(stage.call("owner"), lambda studio: document_of(studio) | {"hours": {"mon-sun": "10:00-20:00"}})
    first = await series.enter(stage.call("admin"), "shave", NOON - timedelta(weeks=3), "Yan", count=4)
    await sweep.sweep(stage.call("system"))
    visits = [b async for b in await bookings.everything(await stage.viewer("owner")) if b.series == first.series]
    assert sorted(visit.status for visit in visits) == [Status.COMPLETED] * 3 + [Status.CONFIRMED]


async def test_a_stranger_cannot_tell_a_booking_from_an_id_that_does_not_exist(stage):
    for act, args in (payment.attach_receipt, [RECEIPT]), (own_booking.cancel, []), (review.approve, []):
        real, unreal = [await stage.attempt("stranger", act, (n, *args)) for n in (stage.scene.unpaid, 10**6)]
        assert real.refusal.code is unreal.refusal.code


@pytest.mark.parametrize("person", [0, -5, ANONYMOUS_ADMIN])
async def test_a_role_goes_only_to_a_person(stage, person):
    with pytest.raises(Refusal, match="not_found"):
        await staffing.grant(stage.call("owner"), person, Role.OWNER, None)


async def test_cards_cannot_be_sent_to_a_private_chat_as_if_it_were_the_group(stage):
    with pytest.raises(Refusal, match="not_found"):
        await staffing.link_chat(stage.call("owner"), stage.scene.actors["stranger"].id, None)


async def test_an_edit_never_changes_the_studios_id_staff_group_or_webhooks(stage):
    before, eve = stage.scene.studio, {"id": stage.scene.actors["stranger"].id, "role": "owner"}
    more = {"name": "Mine", "id": stage.scene.theirs.id, "staff": [eve], "staff_chat": -5, "webhooks": []}
    await setup.edit(stage.call("owner"), lambda studio: document_of(studio) | more)
    after = (await stage.viewer("owner")).studio
    assert after.name == "Mine"
    for kept in "id", "staff", "staff_chat", "webhooks":
        assert getattr(after, kept) == getattr(before, kept)


async def test_a_studio_that_does_not_exist_is_refused(stage):
    for number in 0, 10**6, 2**63:
        with pytest.raises(Refusal):
            await review.approve(replace(stage.call("system"), studio=number), stage.scene.pending)
