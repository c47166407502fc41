"""An idempotency key remembers no secret, and hands nothing to a person with no right to it."""

import pytest
from sqlalchemy import select

from core.access import Right
from core.errors import Refusal
from core.exchange.feeds import Scope
from core.studio.model import Role
from storage.actions import client_cards, feeds, hold, review, staffing
from storage.actions.action import action
from storage.db.idempotency import Key
from storage.db.tables import idempotency_keys
from tests.boundary.stage import AT_HOME
from tests.boundary.table import NOON

KEY = Key("tap:again")


async def test_no_invite_code_or_feed_token_is_kept_under_a_key(stage):
    call, before = stage.call("owner", KEY), list(await stage.db.execute(select(idempotency_keys)))
    secrets = {
        await staffing.invite_member(call, Role.ADMIN, None),
        await staffing.invite_chat(call),
        await client_cards.invite_client(call, stage.scene.walk_in),
        (await feeds.open_feed(call, Scope("anna"))).token,
    }
    assert len(secrets - {None}) == 4
    assert list(await stage.db.execute(select(idempotency_keys))) == before


async def test_a_keys_booking_goes_only_to_those_who_may_know_it(stage):
    held = await hold.hold(stage.call("stranger", KEY), "haircut", NOON)
    assert await hold.hold(stage.call("stranger", KEY), "haircut", NOON) == held
    for role in "client", "boris", "gia", "rival", AT_HOME, "anonymous":
        with pytest.raises(Refusal, match="not_found"):
            await hold.hold(stage.call(role, KEY), "haircut", NOON)


async def test_a_key_gives_nothing_back_once_its_right_has_gone(stage):
    await review.approve(stage.call("admin", KEY), stage.scene.pending)
    await staffing.revoke(stage.call("owner"), stage.scene.actors["admin"].id)
    with pytest.raises(Refusal, match="not_allowed"):
        await review.approve(stage.call("admin", KEY), stage.scene.pending)


def test_two_actions_cannot_share_a_key_name():
    async def approve_too(tx): ...

    with pytest.raises(TypeError, match="two actions"):
        action(Right.DECIDE, key="review.approve")(approve_too)
