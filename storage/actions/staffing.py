"""Who joins and leaves a studio's staff, and which group is theirs."""

from core.access import Account, Actor, Right, person_behind, require, require_sender
from core.errors import Refusal, RefusalCode
from core.notices import Notice, Topic
from core.studio.invites import Purpose
from core.studio.model import Member, Role
from storage.actions.action import action
from storage.studio import invites, staff_chats, studios
from storage.transaction import Transaction


@action(Right.CONFIGURE, key=None)
async def invite_member(tx: Transaction, role: Role, resource: str | None) -> str:
    """The code of a link that gives its opener a role."""
    _check_resource(tx, role, resource)
    return await invites.issue(tx, Purpose.STAFF, role=role, resource=resource)


@action(Right.CONFIGURE, key=None)
async def withdraw_invitation(tx: Transaction, tag: str) -> bool:
    """Make a link void. False if it was no longer open."""
    named = [link for link in await invites.open_to_staff(tx, tx.studio.number, tx.now) if link.tag == tag]
    await invites.void(tx, named)
    return bool(named)


@action(Right.VISIT, key="staffing.join")
async def join(tx: Transaction, code: str) -> bool:
    """Take the role that a link gives. False if it is spent or void."""
    if not (invite := await invites.opened(tx, code, Purpose.STAFF)):
        return False
    person = tx.account.id
    member = Member(id=person, role=invite.data["role"], resource=invite.data.get("resource"))
    overtaken = invite.data.get("only_first") and tx.studio.holders(Role.OWNER)
    gone = member.resource and member.resource not in tx.studio.resources
    if overtaken or gone or not await invites.spend(tx, invite, person):
        return False
    await _seat(tx, person, member)
    await _tell(tx, tx.studio.holders(Role.OWNER), "joined", person)
    return True


@action(Right.CONFIGURE, key="staffing.grant")
async def grant(tx: Transaction, person: int, role: Role, resource: str | None) -> None:
    """Give someone a role, in place of any that they had."""
    if person <= 0 or Account(person).is_anonymous:
        raise Refusal(RefusalCode.NOT_FOUND)
    _check_resource(tx, role, resource)
    member = Member(id=person, role=role, resource=resource)
    if member != tx.studio.member(person):
        await _seat(tx, person, member)
        await _tell(tx, [person], "granted", person)


@action(Right.CONFIGURE, key="staffing.revoke")
async def revoke(tx: Transaction, person: int) -> None:
    if tx.studio.member(person):
        await _seat(tx, person, None)
        await _tell(tx, [person], "revoked", person)


@action(Right.OPERATE, key=None)
async def leave(tx: Transaction, person: int, name: str) -> None:
    """Someone is out of the staff group. The last owner stays one, or nobody could run the studio."""
    if tx.studio.member(person) and tx.studio.holders(Role.OWNER) != [person]:
        await _seat(tx, person, None)
        data = {"change": "left", "person": person, "name": name}
        await tx.notify(Notice(Topic.STAFF_CHANGED, owner, data=data) for owner in tx.studio.holders(Role.OWNER))


@action(Right.OPERATE, key="staffing.ask_for_access")
async def ask_for_access(tx: Transaction, stranger: Account) -> None:
    """Tell the owners that someone with no role has tapped a button in the staff group."""
    data = {"person": stranger.id, "name": stranger.name}
    await tx.notify(Notice(Topic.ACCESS_ASKED, owner, data=data) for owner in tx.studio.holders(Role.OWNER))


@action(Right.CONFIGURE, key=None)
async def invite_chat(tx: Transaction) -> str:
    """The code of a link that adds the bot to a group."""
    return await invites.issue(tx, Purpose.STAFF_CHAT)


@action(Right.VISIT, key="staffing.link_invited_chat")
async def link_invited_chat(tx: Transaction, code: str, chat: int, thread: int | None) -> bool:
    """Link a group for the owner who made the code, who may be posting anonymously. False if it is spent."""
    if not (invite := await invites.opened(tx, code, Purpose.STAFF_CHAT)):
        return False
    owner, sender = invite.data["by"], require_sender(tx.by)
    if sender.id != owner and not sender.is_anonymous:
        return False
    if not await invites.spend(tx, invite, owner):
        return False
    await _link(tx, Account(owner), chat, thread)
    await tx.notify([Notice(Topic.STAFF_CHANGED, owner, data={"change": "linked"})])
    return True


@action(Right.CONFIGURE, key="staffing.link_chat")
async def link_chat(tx: Transaction, chat: int, thread: int | None) -> None:
    await _link(tx, tx.by, chat, thread)


@action(Right.CONFIGURE, key="staffing.unlink_chat")
async def unlink_chat(tx: Transaction) -> None:
    await staff_chats.set_chat(tx, None)


async def _link(tx: Transaction, by: Actor, chat: int, thread: int | None) -> None:
    require(tx.studio, by, Right.CONFIGURE)
    if chat >= 0:  # only a group's id is negative
        raise Refusal(RefusalCode.NOT_FOUND)
    sharing = await studios.with_chat(tx, chat) if chat != tx.studio.staff_chat else []
    if any(person_behind(by) not in other.holders(Role.OWNER) for other in sharing):
        raise Refusal(RefusalCode.CHAT_TAKEN)
    await staff_chats.set_chat(tx, chat, thread)


def _check_resource(tx: Transaction, role: Role, resource: str | None) -> None:
    if (resource or role is Role.SPECIALIST) and resource not in tx.studio.resources:
        raise Refusal(RefusalCode.CHANGED_MEANWHILE)


async def _seat(tx: Transaction, person: int, member: Member | None) -> None:
    staff = {each.id: each for each in tx.studio.staff} | {person: member}
    if tx.studio.holders(Role.OWNER) == [person] and not (member and member.role is Role.OWNER):
        raise Refusal(RefusalCode.LAST_OWNER)
    await staff_chats.set_staff(tx, [each for each in staff.values() if each])


async def _tell(tx: Transaction, readers: list[int], change: str, person: int) -> None:
    data = {"change": change, "person": person, "name": tx.account.name if person == tx.signer else ""}
    await tx.notify(Notice(Topic.STAFF_CHANGED, reader, data=data) for reader in readers if reader != tx.signer)
