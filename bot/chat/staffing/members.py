"""Inviting staff, letting them in, and ending their access."""

from bot.chat.permissions import allow
from bot.chat.routes import Routes
from bot.chat.screen import Screen
from bot.chat.staffing.screens import members as screens
from bot.chat.taps.staffing import Admit, GiveRole, Invitations, Revoke, Roles, Staff
from bot.chat.turn import Reply, Turn
from core.access import Right
from core.chat.links import url
from core.errors import Refusal, RefusalCode
from core.studio.invites import Invite
from core.studio.model import Role
from storage.actions import staffing
from storage.chat import people
from storage.studio import studios
from storage.views import staff

routes = Routes()


async def join(turn: Turn, invite: Invite, code: str) -> Reply | None:
    person = turn.person.id
    if person in turn.studio.holders(Role.OWNER) and invite.data["role"] != Role.OWNER:
        return Reply(Screen(turn.words("staff-own-link")))  # trying a link out must neither spend it nor demote them
    if person not in turn.studio.holders(Role.OWNER) and not await staffing.join(turn.call, code):
        return None
    await people.remember(turn.db, person, studio=turn.studio.number)
    studio = await studios.load(turn.db, turn.studio.number)
    member = studio.member(person)
    return Reply(screens.welcome(turn.words, studio, member)) if member else None


@routes.tap(Staff)
async def show_staff(turn: Turn, tap: Staff) -> Reply:
    allow(turn, Right.CONFIGURE)
    return Reply(await _members(turn, tap.page))


@routes.tap(Roles)
async def show_roles(turn: Turn, tap: Roles) -> Reply:
    allow(turn, Right.CONFIGURE)
    return Reply(screens.roles(turn.words, turn.studio, tap, await _name(turn, tap.person)))


@routes.tap(GiveRole)
async def give_role(turn: Turn, tap: GiveRole) -> Reply:
    allow(turn, Right.CONFIGURE)
    resource = turn.studio.id_of(tap.resource)
    if tap.person:
        return await _grant(turn, tap.person, tap.role, resource)
    link = url(turn.bot_name, await staffing.invite_member(turn.call, tap.role, resource))
    role = screens.role(turn.words, turn.studio, tap.role, resource)
    return Reply(screens.invitation(turn.words, turn.studio, role, link))


@routes.tap(Invitations)
async def show_invitations(turn: Turn, tap: Invitations) -> Reply:
    allow(turn, Right.CONFIGURE)
    toast = ""
    if tap.withdraw:
        was_open = await staffing.withdraw_invitation(turn.call, tap.withdraw)
        toast = turn.words.label("invitation-withdrawn" if was_open else "invitation-gone")
    return Reply(
        screens.invitations(turn.words, turn.studio, await staff.invitations(turn.viewer), tap.page), toast=toast
    )


@routes.tap(Admit)
async def admit(turn: Turn, tap: Admit) -> Reply:
    allow(turn, Right.CONFIGURE)
    if turn.studio.member(tap.person):  # they have been given a role since, which stands
        return Reply(await _members(turn))
    return await _grant(turn, tap.person, Role.ADMIN, None)


@routes.tap(Revoke)
async def revoke(turn: Turn, tap: Revoke) -> Reply:
    allow(turn, Right.CONFIGURE)
    if turn.studio.holders(Role.OWNER) == [tap.person]:
        raise Refusal(RefusalCode.LAST_OWNER)
    name = await _name(turn, tap.person)
    if not tap.sure:
        return Reply(screens.sure_to_revoke(turn.words, tap, name))
    await staffing.revoke(turn.call, tap.person)
    news = turn.words("staff-revoked", name=name, group=int(bool(turn.studio.staff_chat)))
    return Reply((await _members(turn)).under(news))


async def _grant(turn: Turn, person: int, role: Role, resource: str | None) -> Reply:
    name = await _name(turn, person) if turn.studio.member(person) else None  # an owner may be stepping down
    await staffing.grant(turn.call, person, role, resource)
    turn = await turn.reloaded()
    role_name = screens.role(turn.words, turn.studio, role, resource)
    news = turn.words("staff-granted", name=name or await _name(turn, person), role=role_name)
    return Reply((await _members(turn)).under(news))


async def _members(turn: Turn, page: int = 0) -> Screen:
    turn = await turn.reloaded()
    if not turn.viewer.may(Right.CONFIGURE):
        return Screen(turn.words("staff-stepped-down"))
    return screens.members(
        turn.words, turn.studio, await staff.members(turn.viewer), len(await staff.invitations(turn.viewer)), page
    )


async def _name(turn: Turn, person: int) -> str:
    return (await staff.members(turn.viewer)).get(person, str(person))
