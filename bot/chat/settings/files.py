"""The studio file out and back. One sent in chat changes the sender's own catalog, and nothing else."""

from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.types import Message

from bot.chat.downloads import download
from bot.chat.permissions import allow, as_staff, owned
from bot.chat.routes import Routes
from bot.chat.settings import editing, settings
from bot.chat.settings.screens import files as screens
from bot.chat.taps.settings import File
from bot.chat.turn import Reply, Turn
from bot.i18n import lines
from core.access import Right
from core.errors import Refusal, RefusalCode
from core.studio.catalog import Catalog
from core.studio.diff import changes, spelt_out
from core.studio.edits import check_staff
from core.studio.model import Studio
from core.studio.studio_file import SIZE_LIMIT, BadStudioFile, Document, parse, read_document, write_file

routes = Routes()

OUT_OF_REACH = ("staff", "staff_chat", "webhooks")


@routes.tap(File)
async def on_tap(turn: Turn, tap: File) -> Reply:
    allow(turn, Right.CONFIGURE)
    dialog = turn.person.dialog
    if tap.do == "get":
        # Only the catalog goes out, so that no secret ends up in a chat's history.
        catalog = Studio(
            number=0, revision="", **turn.studio.model_dump(include=set(Catalog.model_fields), exclude_unset=True)
        )
        return Reply(screens.outgoing(turn.words, turn.studio, write_file(catalog)), ask=turn.ask("file"))
    if not dialog or dialog.studio != tap.studio or not tap.preview or dialog.data.get("preview") != tap.preview:
        return Reply(toast=turn.words.label("file-stale"), alert=True, ask=dialog)
    document, seen = parse(dialog.data["text"].encode()), dialog.data["revision"]
    if seen != turn.studio.revision:  # what they agreed to is no longer what would happen
        return _preview(turn, dialog.data["text"], turn.words("file-outdated"))

    def change(studio: Studio) -> Document:
        if studio.revision != seen:
            raise Refusal(RefusalCode.CHANGED_MEANWHILE)
        return _within_reach(document, studio)

    turn, warning = await editing.edit(turn, change)
    return Reply((await settings.home(turn)).under(turn.words("file-applied")), warning)


@routes.answer("file")
@routes.message(lambda message: message.document and ".toml" in (message.document.file_name or "").lower())
async def take_file(turn: Turn, message: Message) -> Reply:
    theirs = await owned(turn)
    if not message.document or not theirs:
        raise SkipHandler
    turn = await as_staff(turn, Right.CONFIGURE)
    data = await download(message.document, SIZE_LIMIT)
    try:
        named = parse(data).get("id")
        turn = turn.within(next((studio for studio in theirs if studio.id == named), turn.studio))
        return _preview(turn, data.decode())
    except BadStudioFile as bad:
        return Reply(screens.mistakes(turn.words, turn.studio, bad.mistakes), ask=turn.ask("file"))


def _preview(turn: Turn, text: str, note: str | None = None) -> Reply:
    words, studio, document = turn.words, turn.studio, parse(text.encode())
    new = read_document(_within_reach(document, studio))
    check_staff(studio, new)
    ignored = [key for key in OUT_OF_REACH if key in document] + ["id"] * (document.get("id", studio.id) != studio.id)
    notes = lines(note, words("file-ignored", keys=", ".join(ignored)) if ignored else None)
    found = list(changes(spelt_out(studio), spelt_out(new)))
    apply = File(studio=studio.number, do="apply", preview=f"{turn.message}-{studio.revision}")
    question = turn.ask("file", text=text, revision=studio.revision, preview=apply.preview)
    return Reply(*screens.preview(words, studio, new, found, turn.now, apply, notes), ask=question)


def _within_reach(document: Document, studio: Studio) -> Document:
    return {key: value for key, value in document.items() if key not in OUT_OF_REACH} | {"id": studio.id}
