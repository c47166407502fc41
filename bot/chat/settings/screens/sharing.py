"""Booking links, and their QR codes."""

from io import BytesIO

import segno

from bot.chat.screen import Attachment, Row, Screen, back, button, paged
from bot.chat.taps.booking import Services
from bot.chat.taps.settings import Links, Settings, Share
from bot.i18n import Words
from core.chat.links import WHOLE_STUDIO, Target, url, write_link
from core.chat.talk import MediaKind
from core.studio.catalog import Kind
from core.studio.categories import categories_of
from core.studio.model import Studio


def links(words: Words, studio: Studio, page: int) -> Screen:
    number = studio.number
    people = [resource for resource in studio.resources.values() if resource.kind is Kind.SPECIALIST]
    targets = [
        (words.label("link-whole-studio"), Share(studio=number)),
        *((f"{each.name} ›", Share(studio=number, category=each.code)) for each in categories_of(studio.on_offer())),
        *((s.name, Share(studio=number, service=studio.code_of(s.id))) for s in studio.on_offer()),
        *((f"👤 {person.name}", Share(studio=number, who=studio.code_of(person.id))) for person in people),
    ]
    shown, arrows = paged(words, targets, page, 10, lambda n: Links(studio=number, page=n))
    rows: list[Row] = [[button(label, tap)] for label, tap in shown]
    return Screen(words("links"), [*rows, arrows, [back(words, Settings(studio=number))]])


def link(words: Words, studio: Studio, bot_name: str, target: Target = WHOLE_STUDIO, name: str = "") -> Screen:
    address, name = url(bot_name, write_link(studio, target)), name or studio.name
    picture = BytesIO()
    segno.make_qr(address, error="m").save(picture, kind="png", scale=24)
    onward = [
        button(words.label("see-as-client"), Services(studio=studio.number, who=target.who, category=target.category)),
        button(words.label("settings"), Settings(studio=studio.number)),
    ]
    file = Attachment(MediaKind.PHOTO, picture.getvalue(), "qr.png")
    return Screen(words("link", name=name, link=address), [onward], files=[file])
