"""`/settings`: one set of handlers for every field in `bot.chat.settings.screens.sections`."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from typing import Any

from bot.chat import questions
from bot.chat.permissions import allow, for_command, owned
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.screen import Screen
from bot.chat.settings import editing, wizard
from bot.chat.settings.screens import settings as screens
from bot.chat.settings.screens.page import Page
from bot.chat.settings.screens.sections import Field
from bot.chat.taps.settings import Add, Agree, Edit, Items, OpenPage, Remove, Settings, Studios
from bot.chat.turn import Reply, Turn
from core.access import Right
from core.bookings import stamps
from core.errors import Refusal, RefusalCode
from core.parsing.texts import read_text
from core.schedule.impact import Impact
from core.studio.catalog import Catalog
from core.studio.document import Document
from core.studio.edits import with_item, with_value, without
from core.studio.mistakes import BadStudioFile
from core.studio.model import Studio
from core.studio.slips import new_slips
from core.studio.studio_file import document_of, read_document
from storage.actions import setup
from storage.chat import people
from storage.views import account, staff

routes = Routes()
in_groups = Routes(in_groups=True)


@in_groups.command("settings")
async def open_settings(turn: Turn, _: str) -> Reply:
    if not turn.in_private:
        return Reply(Screen(turn.words("settings-in-private", bot=turn.bot_name)))
    if not await owned(turn) and (unfinished := await wizard.resume(turn)):
        return unfinished
    return Reply(await home(await for_command(turn, "settings")))


@routes.tap(Settings)
async def show_home(turn: Turn, tap: Settings) -> Reply:
    allow(turn, Right.CONFIGURE)
    await people.remember(turn.db, turn.person.id, studio=tap.studio)  # which their commands and files then mean
    return Reply(await home(turn))


@routes.tap(Studios)
async def show_studios(turn: Turn, tap: Studios) -> Reply:
    return Reply(screens.studios(turn.words, await owned(turn), tap))


@routes.tap(OpenPage)
async def show_page(turn: Turn, tap: OpenPage) -> Reply:
    return Reply(await _overview(turn, _existing(_page(turn, tap))))


@routes.tap(Items)
async def show_items(turn: Turn, tap: Items) -> Reply:
    page = _page(turn, tap)
    _existing(page.parent)
    return _listing(turn, page, tap.page) if page.section.items else Reply(await home(turn))


@routes.answer(questions.WhichItem)
async def find_item(turn: Turn, question: questions.WhichItem, said: Said) -> Reply:
    page = _page(turn, question.page)
    _existing(page.parent)
    return Reply(screens.found(page, read_text(said.text)).asking(question))


@routes.tap(Edit)
async def ask_or_pick(turn: Turn, tap: Edit) -> Reply:
    page = _existing(_page(turn, tap))
    field = page.field(tap.field)
    if tap.choice not in page.options(field):
        return _ask(turn, page, field, tap.page)

    def pick(current: Page) -> Any:
        options = current.options(field)
        if tap.choice not in options:
            return current.spot(field).value
        if field.editor.check:
            field.editor.check(current.spot(field), options[tap.choice][1])
        return options[tap.choice][1]

    return await _set(turn, page, field, pick, tap.page)


@routes.answer(questions.Setting)
async def take_value(turn: Turn, question: questions.Setting, said: Said) -> Reply:
    page = _existing(_page(turn, question.page))
    field, text = page.field(question.field), read_text(said.text)
    return await _set(turn, page, field, lambda current: current.read(field, text))


@routes.tap(Add)
async def add(turn: Turn, tap: Add) -> Reply:
    page, question = replace(_page(turn, tap), item=None), turn.asked(questions.NewItem)
    if not page.section.asks:
        raise Refusal(RefusalCode.CHANGED_MEANWHILE)
    if tap.choice is None:
        return await _gather(turn, page, {})
    if not question or question.page != OpenPage(**page.ref):
        return _listing(turn, page)  # a second tap on the last answer, or an old button
    item = question.item
    field = page.fields[len(item)]
    option = page.options(field).get(tap.choice)
    return await _gather(turn, page, item | {field.key: option[1]} if option else item)


@routes.answer(questions.NewItem)
async def take_for_new(turn: Turn, question: questions.NewItem, said: Said) -> Reply:
    page, item = _page(turn, question.page), question.item
    field = page.fields[len(item)]
    return await _gather(turn, page, item | {field.key: page.read(field, read_text(said.text))})


@routes.tap(Remove)
async def remove(turn: Turn, tap: Remove) -> Reply:
    page = _page(turn, tap)
    if not page.section.asks:
        raise Refusal(RefusalCode.CHANGED_MEANWHILE)
    if not page.exists:
        return _listing(turn, page)
    table, key = page.path
    if tap.sure:
        return await _change(turn, page, None, lambda studio: without(studio, table, key))
    with editing.explaining(turn):  # to refuse before asking, if it will
        catalog = read_document(without(turn.studio, table, key))
    if (impact := await staff.impact_of(turn.viewer, catalog)).is_felt:
        return await _ask_first(turn, page, None, catalog, impact)
    return Reply(screens.sure_to_remove(page))


@routes.tap(Agree)
async def agree(turn: Turn, tap: Agree) -> Reply:
    allow(turn, Right.CONFIGURE)
    pending = turn.asked(questions.PendingChange)
    if not pending or pending.studio != tap.studio:
        return Reply(toast=turn.words.label("impact-stale"), alert=True)
    page = _existing(_page(turn, pending.page))

    def change(studio: Studio) -> Document:
        if _stamp(studio) != pending.base:
            raise Refusal(RefusalCode.CHANGED_MEANWHILE)
        return pending.document

    return await _change(turn, page, page.field(pending.field) if pending.field else None, change, agreed=tap)


async def home(turn: Turn) -> Screen:
    page = Page(turn.words, turn.studio, turn.now, "home")
    is_founding = await account.wizard_answers(turn.db, turn.account, turn.now) is not None
    return screens.home(page, owns_others=len(await owned(turn)) > 1, is_founding=is_founding)


def _page(turn: Turn, tap: OpenPage) -> Page:
    allow(turn, Right.CONFIGURE)
    return Page.at(turn.words, turn.studio, turn.now, tap)


def _existing(page: Page) -> Page:
    if not page.exists:
        raise Refusal(RefusalCode.CHANGED_MEANWHILE)
    return page


async def _overview(turn: Turn, page: Page) -> Screen:
    return screens.overview(page) if page.section.parent else await home(turn)


def _listing(turn: Turn, page: Page, number: int = 0, news: str | None = None, warning: Screen | None = None) -> Reply:
    question = (
        questions.WhichItem(studio=page.studio.number, page=OpenPage(**page.ref))
        if len(page.items) > screens.PAGE
        else None
    )
    return Reply(screens.items(page, number).under(news).asking(question), warning)


def _ask(turn: Turn, page: Page, field: Field, number: int, warning: Screen | None = None) -> Reply:
    question = questions.Setting(studio=page.studio.number, page=OpenPage(**page.ref), field=field.name)
    return Reply(screens.question(page, field, number).asking(question), warning)


async def _set(turn: Turn, page: Page, field: Field, value_on: Callable[[Page], Any], number: int = 0) -> Reply:
    """The value is worked out under the studio's lock, so two owners who each add a day off both get theirs."""

    def change(studio: Studio) -> Document:
        document = document_of(studio)
        for key, value in field.changes(value_on(_existing(replace(page, studio=studio)))).items():
            document = with_value(document, (*page.path, key), value)
        return document

    return await _change(turn, page, field, change, number)


async def _change(
    turn: Turn,
    page: Page,
    field: Field | None,
    change: Callable[[Studio], Document],
    number: int = 0,
    agreed: Agree | None = None,
) -> Reply:
    """Set a field or, with none, remove the page's item. If that touches bookings, the owner is asked first."""
    try:
        turn, warning = await editing.edit(turn, change, agreed)
    except setup.TouchesBookings as touches:
        asking = await _ask_first(turn, page, field, touches.catalog, touches.impact)
        return asking.under(turn.words.refusal(Refusal(RefusalCode.ASK_AGAIN))) if agreed else asking
    changed = replace(page, words=turn.words, studio=turn.studio)
    if field is None:
        news = turn.words("settings-removed", name=page.subjects[0])
        return _listing(turn, changed, screens.page_in_list(page), news, warning)
    if field.editor.options:
        return _ask(turn, _existing(changed), field, number, warning)
    if field not in _existing(changed).fields and changed.name == "extras":  # it is in use now, and has moved up
        changed = changed.parent
    return Reply((await _overview(turn, _existing(changed))).under(turn.words("settings-saved")), warning)


async def _ask_first(turn: Turn, page: Page, field: Field | None, catalog: Catalog, impact: Impact) -> Reply:
    pending = questions.PendingChange(
        studio=page.studio.number,
        page=OpenPage(**page.ref),
        field=field.name if field else None,
        document=document_of(catalog),
        base=_stamp(turn.studio),
    )
    impacts = impact, impact
    if catalog.timezone != turn.studio.timezone:
        impacts = await editing.impacts(turn, catalog)
    return Reply(screens.sure_to_change(page, field, *impacts).asking(pending))


def _stamp(catalog: Catalog) -> int:
    return stamps.stamp(document_of(catalog))


async def _gather(turn: Turn, page: Page, item: Document) -> Reply:
    """Ask a new item's next field, or add it."""
    section, table = page.section, page.section.path[0]
    answers = (field.changes(item[field.key]).items() for field in page.fields[: len(item)])
    stated = {key: value for key, value in chain(*answers) if value is not None} | dict(section.blank)
    if len(item) < section.asks:
        if item and table == "resources":  # which is whole with its name alone, and may be refused for it
            with editing.explaining(turn):
                catalog = read_document(with_item(turn.studio, table, stated)[1])
                if slips := new_slips(turn.studio, catalog):
                    raise BadStudioFile(*slips)
                await staff.impact_of(turn.viewer, catalog)
        question = questions.NewItem(studio=page.studio.number, page=OpenPage(**page.ref), item=item)
        return Reply(screens.question_for_new(page, page.fields[len(item)]).asking(question))
    with editing.explaining(turn):
        key = await setup.add_item(turn.call, table, stated)
    page = replace(page, studio=(await turn.reloaded()).studio, item=key)
    return Reply(screens.overview(_existing(page)).under(turn.words("settings-added")))
