"""Who has access to a studio, and in which role."""

from collections.abc import Mapping, Sequence

from bot.chat.screen import Row, Screen, back, button, paged
from bot.chat.taps.settings import Settings
from bot.chat.taps.staffing import Admit, GiveRole, Invitations, Revoke, Roles, Staff
from bot.i18n import Words, dotted, lines, paragraphs
from core.studio.catalog import Kind
from core.studio.invites import LIFETIME, Invite
from core.studio.model import Member, Role, Studio


def role(words: Words, studio: Studio, kind: Role, resource: str | None) -> str:
    label = words.label(f"role-{kind}")
    known = resource in studio.resources or resource in studio.archive
    return f"{label} ({studio.resource(resource).name})" if resource and known else label


def members(words: Words, studio: Studio, names: Mapping[int, str], invited: int, page: int) -> Screen:
    number = studio.number
    shown, arrows = paged(words, studio.staff, page, 10, lambda n: Staff(studio=number, page=n))
    rows: list[Row] = [
        [button(dotted(names[m.id], role(words, studio, m.role, m.resource)), Roles(studio=number, person=m.id))]
        for m in shown
    ]
    invite = button(words.label("staff-invite"), Roles(studio=number), "primary")
    links = button(words.label("staff-invitations", count=invited), Invitations(studio=number)) if invited else None
    text = paragraphs(words("staff"), words("staff-links-open") if invited else None)
    return Screen(text, [*rows, arrows, [invite], [links], [back(words, Settings(studio=number))]])


def roles(words: Words, studio: Studio, tap: Roles, name: str) -> Screen:
    number, member = studio.number, studio.member(tap.person)
    has_deals = any(service.is_unit for service in studio.services.values())
    options: list[tuple[Role, str | None]] = [(Role.ADMIN, None), (Role.OWNER, None)]
    options += [(Role.AGENT, None)] if has_deals else []
    options += [(Role.SPECIALIST, r.id) for r in studio.resources.values() if r.kind is Kind.SPECIALIST]
    shown, arrows = paged(words, options, tap.page, 10, lambda n: tap.but(page=n))
    rows: list[Row] = []
    for kind, resource in shown:
        mark = "✓ " if member and (member.role, member.resource) == (kind, resource) else ""
        give = GiveRole(studio=number, person=tap.person, role=kind, resource=studio.code_of(resource))
        rows.append([button(mark + role(words, studio, kind, resource), give)])
    revoke = button(words.label("staff-revoke"), Revoke(studio=number, person=member.id), "danger") if member else None
    headline = words("staff-role-of", name=name) if member else words("staff-role-of-newcomer")
    return Screen(
        lines(words("staff-roles"), words("staff-roles-agent") if has_deals else None),
        [*rows, arrows, [revoke], [back(words, Staff(studio=number))]],
    ).under(headline)


def invitation(words: Words, studio: Studio, role_name: str, link: str) -> Screen:
    text = words("staff-invitation", studio=studio.name, role=role_name, link=link, lasts=LIFETIME)
    return Screen(text, [[back(words, Staff(studio=studio.number))]])


def invitations(words: Words, studio: Studio, links: Sequence[Invite], page: int) -> Screen:
    shown, arrows = paged(words, links, page, 10, lambda n: Invitations(studio=studio.number, page=n))
    rows: list[Row] = []
    for link in shown:
        given = role(words, studio, link.data["role"], link.data.get("resource"))
        label = words.label("invitation-withdraw", role=given, made=link.expires_at - LIFETIME)
        rows.append([button(label, Invitations(studio=studio.number, page=page, withdraw=link.tag))])
    return Screen(words("invitations", count=len(links)), [*rows, arrows, [back(words, Staff(studio=studio.number))]])


def sure_to_revoke(words: Words, tap: Revoke, name: str) -> Screen:
    yes = button(words.label("staff-revoke-yes"), tap.but(sure=True), "danger")
    return Screen(words("staff-revoke-sure", name=name), [[yes, back(words, Staff(studio=tap.studio))]])


def welcome(words: Words, studio: Studio, member: Member) -> Screen:
    text = words("staff-welcome", studio=studio.name, role=role(words, studio, member.role, member.resource))
    settings = button(words.label("settings"), Settings(studio=studio.number))
    return Screen(text, [[settings if member.role is Role.OWNER else None]])


def admit_buttons(words: Words, studio: Studio, person: int) -> Row:
    return [
        button(words.label("staff-admit"), Admit(studio=studio.number, person=person), "success"),
        button(words.label("staff-other-role"), Roles(studio=studio.number, person=person)),
    ]
