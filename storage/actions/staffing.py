"""Who joins and leaves a studio's staff, and which group is theirs."""

from core.access import Actor, Right, require
from core.errors import Refusal, RefusalCode
from core.notices import Notice, Topic
from core.studio.invites import Invite, Purpose
from core.studio.model import Member, Role
from storage.actions.action import action
from storage.studio import invites, staff_chats, studios
from storage.transaction import Transaction


@action
async def invite_member(tx: Transaction, role: Role, resource: str | None) -> str:
    """Returns the link's code. Call it without a key, which would keep the code in the clear."""
    require(tx.studio, tx.by, Right.CONFIGURE)
    _check_resource(tx, role, resource)
    return await invites.issue(tx, Purpose.STAFF, role=role, resource=resource)


@action
async def join(tx: Transaction, invite: Invite, person: int) -> bool:
    """False if the link is spent or void."""
    member = Member(id=person, role=invite.data["role"], resource=invite.data.get("resource"))
    overtaken = invite.data.get("only_first") and tx.studio.holders(Role.OWNER)
    gone = member.resource and member.resource not in tx.studio.resources
    if overtaken or gone or not await invites.spend(tx, invite, person):
        return False
    await _seat(tx, person, member)
    await _tell(tx, tx.studio.holders(Role.OWNER), "joined", person)
    return True


@action
async def grant(tx: Transaction, person: int, role: Role, resource: str | None) -> None:
    """Give someone a role, in place of any that they had."""
    require(tx.studio, tx.by, Right.CONFIGURE)
    _check_resource(tx, role, resource)
    member = Member(id=person, role=role, resource=resource)
    if member != tx.studio.member(person):
        await _seat(tx, person, member)
        await _tell(tx, [person], "granted", person)


@action
async def revoke(tx: Transaction, person: int) -> None:
    require(tx.studio, tx.by, Right.CONFIGURE)
    if tx.studio.member(person):
        await _seat(tx, person, None)
        await _tell(tx, [person], "revoked", person)


@action
async def leave(tx: Transaction, person: int, name: str) -> None:
    """Someone is out of the staff group. The last owner stays one, or nobody could run the studio."""
    if tx.studio.member(person) and tx.studio.holders(Role.OWNER) != [person]:
        await _seat(tx, person, None)
        data = {"change": "left", "person": person, "name": name}
        await tx.notify(Notice(Topic.STAFF_CHANGED, owner, data=data) for owner in tx.studio.holders(Role.OWNER))


@action
async def ask_for_access(tx: Transaction) -> None:
    data = {"person": tx.by.id, "name": tx.by.name}
    await tx.notify(Notice(Topic.ACCESS_ASKED, owner, data=data) for owner in tx.studio.holders(Role.OWNER))


@action
async def invite_chat(tx: Transaction) -> str:
    """The code of a link that adds the bot to a group. Call it without a key, as `invite_member`."""
    require(tx.studio, tx.by, Right.CONFIGURE)
    return await invites.issue(tx, Purpose.STAFF_CHAT)


@action
async def link_invited_chat(tx: Transaction, invite: Invite, chat: int, thread: int | None) -> bool:
    """False if the link is spent. It acts for the owner who made it, who may be posting anonymously."""
    owner = invite.data["by"]
    if not await invites.spend(tx, invite, owner):
        return False
    await _link(tx, Actor(owner), chat, thread)
    await tx.notify([Notice(Topic.STAFF_CHANGED, owner, data={"change": "linked"})])
    return True


@action
async def link_chat(tx: Transaction, chat: int, thread: int | None) -> None:
    await _link(tx, tx.by, chat, thread)


@action
async def unlink_chat(tx: Transaction) -> None:
    require(tx.studio, tx.by, Right.CONFIGURE)
    await staff_chats.set_chat(tx, None)


async def _link(tx: Transaction, by: Actor, chat: int, thread: int | None) -> None:
    require(tx.studio, by, Right.CONFIGURE)
    sharing = await studios.with_chat(tx, chat) if chat != tx.studio.staff_chat else []
    if any(by.id not in other.holders(Role.OWNER) for other in sharing):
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
    data = {"change": change, "person": person, "name": tx.by.name if person == tx.by.id else ""}
    await tx.notify(Notice(Topic.STAFF_CHANGED, reader, data=data) for reader in readers if reader != tx.by.id)
