"""The studio file out and back. One sent in chat changes the sender's own catalog, and nothing else."""

from bot.chat import questions
from bot.chat.downloads import download
from bot.chat.permissions import allow, as_staff, owned
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.settings import editing, settings
from bot.chat.settings.screens import files as screens
from bot.chat.settings.screens import values
from bot.chat.taps.settings import AgreeToFile, File
from bot.chat.turn import Reply, Turn
from bot.i18n import lines
from core.access import Right
from core.errors import Refusal, RefusalCode
from core.studio.catalog import Catalog
from core.studio.diff import changes, spelt_out
from core.studio.edits import check_staff
from core.studio.model import Studio
from core.studio.slips import new_slips
from core.studio.studio_file import SIZE_LIMIT, BadStudioFile, Document, parse, read_document, write_file
from storage.actions import setup

routes = Routes()

OUT_OF_REACH = ("staff", "staff_chat", "webhooks")


@routes.tap(File)
async def on_tap(turn: Turn, tap: File) -> Reply:
    allow(turn, Right.CONFIGURE)
    if tap.do == "get":
        # Only the catalog goes out, so that no secret ends up in a chat's history.
        catalog = Studio(
            number=0, revision="", **turn.studio.model_dump(include=set(Catalog.model_fields), exclude_unset=True)
        )
        return Reply(
            screens.outgoing(turn.words, turn.studio, write_file(catalog)).asking(
                questions.StudioFile(studio=tap.studio)
            )
        )
    return await apply(turn, AgreeToFile(studio=tap.studio))


@routes.tap(AgreeToFile)
async def apply(turn: Turn, tap: AgreeToFile) -> Reply:
    allow(turn, Right.CONFIGURE)
    sent = turn.asked(questions.StudioFile)
    if not sent or sent.studio != tap.studio or sent.text is None:
        return Reply(toast=turn.words.label("file-stale"), alert=True)
    document, seen = parse(sent.text.encode()), sent.revision
    if seen != turn.studio.revision:  # what they agreed to is no longer what would happen
        return await _preview(turn, sent.text, turn.words("file-outdated"))

    def change(studio: Studio) -> Document:
        if studio.revision != seen:
            raise Refusal(RefusalCode.CHANGED_MEANWHILE)
        return _within_reach(document, studio)

    try:
        turn, warning = await editing.edit(turn, change, tap, is_file=True)
    except setup.TouchesBookings:
        return await _preview(turn, sent.text, turn.words.refusal(Refusal(RefusalCode.ASK_AGAIN)))
    return Reply((await settings.home(turn)).under(turn.words("file-applied")), warning)


async def take_upload(turn: Turn, said: Said) -> Reply | None:
    """Take a studio file from an owner, asked for or not."""
    is_toml = said.document and ".toml" in (said.document.file_name or "").lower()
    return await _take(turn, said) if is_toml and await owned(turn) else None


@routes.answer(questions.StudioFile)
async def take_file(turn: Turn, _: questions.StudioFile, said: Said) -> Reply:
    return await _take(turn, said)


async def _take(turn: Turn, said: Said) -> Reply:
    turn, theirs = await as_staff(turn, Right.CONFIGURE), await owned(turn)
    if not said.document or len(said.files) > 1:
        raise Refusal(RefusalCode.DOES_NOT_FIT, why=turn.words.label("file-one"))
    data = await download(said.document, SIZE_LIMIT)
    try:
        named = parse(data).get("id")
        turn = turn.within(next((studio for studio in theirs if studio.id == named), turn.studio))
        return await _preview(turn, data.decode())
    except BadStudioFile as bad:
        again = questions.StudioFile(studio=turn.studio.number)
        return Reply(screens.mistakes(turn.words, turn.studio, bad.mistakes).asking(again))


async def _preview(turn: Turn, text: str, note: str | None = None) -> Reply:
    words, studio, document = turn.words, turn.studio, parse(text.encode())
    new = read_document(_within_reach(document, studio))
    check_staff(studio, new)
    ignored = [key for key in OUT_OF_REACH if key in document] + ["id"] * (document.get("id", studio.id) != studio.id)
    warnings = (f"⚠️ {values.mistake(words, slip)}" for slip in new_slips(studio, new)[:2])
    notes = lines(note, words("file-ignored", keys=", ".join(ignored)) if ignored else None, *warnings)
    found = list(changes(spelt_out(studio), spelt_out(new)))
    *parts, last = screens.preview(words, studio, found, await editing.impacts(turn, new), turn.now, notes)
    return Reply(*parts, last.asking(questions.StudioFile(studio=studio.number, text=text, revision=studio.revision)))


def _within_reach(document: Document, studio: Studio) -> Document:
    return {key: value for key, value in document.items() if key not in OUT_OF_REACH} | {"id": studio.id}
