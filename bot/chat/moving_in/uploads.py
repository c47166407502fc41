"""Takes a file from the desk through its questions and its preview to Apply. Each step reads the file afresh."""

from pathlib import PurePath

from aiogram.types import Document

from bot.chat.downloads import download
from bot.chat.moving_in.screens import asking
from bot.chat.moving_in.screens import preview as screens
from bot.chat.permissions import allow, as_staff, with_right
from bot.chat.questions import SentFile
from bot.chat.routes import Routes
from bot.chat.said import Content, Said
from bot.chat.screen import Screen
from bot.chat.taps.moving_in import MoveIn
from bot.chat.turn import Reply, Turn
from bot.imports import bad_rows, steps
from core.access import Right
from core.chat.prompts import PromptState
from core.exchange.spreadsheets.choices import LEAVE_OUT, NEW, UNMATCHED, Choices, FileKind
from core.exchange.spreadsheets.preview import Preview
from core.exchange.spreadsheets.problems import BadRows, Doubt, Problem
from core.parsing.folding import fold

routes = Routes()

_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".ics", ".zip")


async def take_upload(turn: Turn, said: Said) -> Reply | None:
    """Take a table or a calendar from an owner or an admin. Anyone else's goes on its way."""
    if said.content is Content.TEXT and _is_asking(turn):
        return Reply(Screen(turn.words("import-use-buttons")), taken=False)
    if not said.document or not (name := said.document.file_name or "").lower().endswith(_ENDINGS):
        return None
    if not await with_right(turn, Right.DECIDE):
        is_staff = turn.known_studio and turn.studio.member(turn.person.id)
        return Reply(Screen(turn.words("import-for-desk")), taken=False) if is_staff else None
    turn = await as_staff(turn, Right.DECIDE)
    if len(said.files) > 1:
        return Reply(Screen(turn.words("import-one-file")), taken=False)
    if (said.document.file_size or 0) > steps.SIZE_LIMIT:
        return Reply(Screen(turn.words("import-too-big", limit=steps.SIZE_LIMIT // 2**20)), taken=False)
    return await _go_on(turn, SentFile(studio=turn.studio.number, file_id=said.document.file_id, name=name[-100:]))


def in_group(turn: Turn, said: Said) -> Reply | None:
    """Tell the desk where a table is taken, if they post one in the staff group."""
    is_table = said.document and (said.document.file_name or "").lower().endswith(_ENDINGS)
    if is_table and turn.known_studio and turn.viewer.may(Right.DECIDE):
        return Reply(Screen(turn.words("import-in-private")), taken=False)
    return None


def _is_asking(turn: Turn) -> bool:
    return bool(turn.prompt and turn.prompt.state is PromptState.LATEST and turn.asked(SentFile))


@routes.tap(MoveIn)
async def on_tap(turn: Turn, tap: MoveIn) -> Reply:
    allow(turn, Right.DECIDE)
    sent, words = turn.asked(SentFile), turn.words
    if not sent or sent.studio != tap.studio:
        return Reply(toast=words.label("file-stale"), alert=True)
    if tap.on != asking.stamp_of(sent):
        return Reply(toast=words.label("import-moved-on"))
    match tap.do:
        case "drop":
            return Reply(Screen(words("import-dropped", name=sent.name)))
        case "pick":
            return await _go_on(turn, _answered(sent, *sent.options[tap.place : tap.place + 1]))
        case "add_all" | "skip_all":
            rest = asking.to_add(sent) if tap.do == "add_all" else asking.to_skip(sent)
            matches = {fold(each.text): NEW if tap.do == "add_all" else UNMATCHED for each in rest}
            return await _go_on(turn, _answered(sent, Choices(matches=matches)))
        case "page" if sent.unknown:
            return Reply(_ask_match(turn, sent, tap.place))
        case "columns":
            return Reply(asking.columns(words, sent, tap.place))
        case "column" if tap.place < len(sent.columns):
            return Reply(asking.column(words, sent, list(sent.columns)[tap.place]))
        case "again":
            return await _go_on(turn, SentFile(studio=sent.studio, file_id=sent.file_id, name=sent.name))
    return await _go_on(turn, sent, tap.do)


def _answered(sent: SentFile, *answers: Choices) -> SentFile:
    choices = sent.choices
    for answer in answers:
        choices = choices.plus(answer)
    unknown = tuple(each for each in sent.unknown if not choices.settles(each))
    return sent.model_copy(update={"choices": choices, "unknown": unknown, "options": ()})


def _ask_match(turn: Turn, sent: SentFile, page: int = 0) -> Screen:
    return asking.match(turn.words, turn.studio, sent, page, may_add=turn.viewer.may(Right.CONFIGURE))


async def _go_on(turn: Turn, sent: SentFile, wanted: str = "show") -> Reply:
    """The next question or, with none left, what is wanted: the preview, the bad rows, or to apply it."""
    if sent.unknown:
        return Reply(_ask_match(turn, sent))
    words = turn.words
    file = Document(file_id=sent.file_id, file_unique_id="").as_(turn.bot)
    try:
        reading = await steps.read(await download(file, steps.SIZE_LIMIT), turn.studio, sent.choices, turn.now)
        if reading.kind is FileKind.SERVICES and not turn.viewer.may(Right.CONFIGURE):
            others = [Choices(kind=FileKind.BOOKINGS), Choices(kind=FileKind.CLIENTS)]
            raise Doubt("import-for-owner", others)
        seen = await steps.preview(turn.call, turn.studio, reading)
        if unknown := seen.unknown():
            return Reply(_ask_match(turn, sent.model_copy(update={"unknown": unknown})))
        if wanted == "rows" and seen.to_fix:
            return Reply(*await _bad_rows(turn, sent, seen))
        if wanted == "apply" and seen.stamp == sent.seen:
            done = await steps.apply(turn.call, seen.reading, seen.problems)
            return Reply(screens.done(words, sent, seen, *done), *await _bad_rows(turn, sent, seen))
    except Doubt as doubt:
        return Reply(asking.doubt(words, sent, doubt))
    except Problem as problem:
        return Reply(asking.refused(words, sent, problem))
    except BadRows:  # someone has taken one of its times at the last moment
        return (await _go_on(await turn.reloaded(), sent)).under(words("import-outdated"))
    names = (column.name for sheet in reading.sheets for column in sheet.columns)
    read_as = {name: reading.fields.get(name, LEAVE_OUT) for name in names}
    choices = sent.choices.model_copy(update={"kind": reading.kind})
    shown = sent.model_copy(update={"choices": choices, "columns": read_as, "seen": seen.stamp})
    return Reply(screens.preview(words, shown, seen).under(words("import-outdated") if wanted == "apply" else None))


async def _bad_rows(turn: Turn, sent: SentFile, seen: Preview) -> list[Screen]:
    stem = PurePath(sent.name).stem.removesuffix("-to-fix")
    return [
        screens.bad_rows(turn.words, f"{stem}-to-fix.csv", data) for data in await bad_rows.files_of(turn.words, seen)
    ]
