"""The studio file out and back. One sent in chat changes the sender's own catalog, and nothing else."""

import re

from bot.chat import questions
from bot.chat.downloads import download
from bot.chat.moving_in import uploads
from bot.chat.permissions import allow, as_staff, owned
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.settings import editing, settings
from bot.chat.settings.screens import files as screens
from bot.chat.settings.screens import values
from bot.chat.taps.settings import AgreeToFile, File
from bot.chat.turn import Reply, Turn
from bot.i18n import lines
from bot.offload import offload
from core.access import Right
from core.errors import Refusal, RefusalCode
from core.studio.edits import check_staff
from core.studio.mistakes import BadStudioFile
from core.studio.model import Studio
from core.studio.providers import TOKEN
from core.studio.studio_file import SIZE_LIMIT, StudioFile
from core.studio.uploads import read_again, read_upload, write_catalog
from storage.actions import setup

routes = Routes()

_LISTS_CALENDARS = re.compile(rb"""\bcalendars?["']?\s*+=(?!\s*+\[\s*+\])""")


@routes.tap(File)
async def on_tap(turn: Turn, tap: File) -> Reply:
    allow(turn, Right.CONFIGURE)
    if tap.do == "get":
        text = await offload(write_catalog, _as_in_file(turn.studio), studio=tap.studio)
        return Reply(screens.outgoing(turn.words, turn.studio, text).asking(questions.StudioFile(studio=tap.studio)))
    return await apply(turn, AgreeToFile(studio=tap.studio))


@routes.tap(AgreeToFile)
async def apply(turn: Turn, tap: AgreeToFile) -> Reply:
    allow(turn, Right.CONFIGURE)
    sent = turn.asked(questions.StudioFile)
    if not sent or sent.studio != tap.studio or sent.text is None:
        return Reply(toast=turn.words.label("file-stale"), alert=True)
    seen = sent.revision
    if seen != turn.studio.revision:  # what they agreed to is no longer what would happen
        return await _preview(turn, sent.text.encode(), note=turn.words("file-outdated"))
    with editing.explaining(turn):
        file = await offload(read_again, sent.text, turn.studio.id, studio=tap.studio)

    def change(studio: Studio) -> StudioFile:
        if studio.revision != seen:
            raise Refusal(RefusalCode.CHANGED_MEANWHILE)
        return file

    try:
        turn, warning = await editing.edit(turn, change, tap, is_file=True)
    except setup.TouchesBookings:
        return await _preview(turn, sent.text.encode(), note=turn.words.refusal(Refusal(RefusalCode.ASK_AGAIN)))
    return Reply((await settings.home(turn)).under(turn.words("file-applied")), warning)


async def take_upload(turn: Turn, said: Said) -> Reply | None:
    """Take a studio file from an owner, asked for or not."""
    is_toml = said.document and ".toml" in (said.document.file_name or "").lower()
    return await _take(turn, said) if is_toml and await owned(turn) else None


@routes.answer(questions.StudioFile)
async def take_file(turn: Turn, _: questions.StudioFile, said: Said) -> Reply:
    return await uploads.take_upload(turn, said) or await _take(turn, said)


async def _take(turn: Turn, said: Said) -> Reply:
    turn, theirs = await as_staff(turn, Right.CONFIGURE), await owned(turn)
    if not said.document or len(said.files) > 1:
        raise Refusal(RefusalCode.DOES_NOT_FIT, why=turn.words.label("file-one"))
    data = await download(said.document, SIZE_LIMIT)
    bare = re.sub(TOKEN.pattern.encode(), b"", data)  # as in the operator's export. The preview keeps the file
    reply = await _preview(turn, bare, *theirs)
    reply.deletes = bare != data or bool(_LISTS_CALENDARS.search(data))
    return reply


async def _preview(turn: Turn, data: bytes, *theirs: Studio, note: str | None = None) -> Reply:
    """What a file would change: in the one of their studios that it names, or else in the current one."""
    current, *owned = map(_as_in_file, (turn.studio, *theirs))
    number, upload = await offload(read_upload, data, current, *owned, studio=current.number)
    turn = turn.within(next((studio for studio in theirs if studio.number == number), turn.studio))
    words, studio = turn.words, turn.studio
    if isinstance(upload, BadStudioFile):
        return Reply(screens.mistakes(words, studio, upload).asking(questions.StudioFile(studio=number)))
    check_staff(studio, upload.catalog)
    warnings = (f"⚠️ {values.mistake(words, slip)}" for slip in upload.slips[:2])
    notes = lines(note, words("file-ignored", keys=", ".join(upload.ignored)) if upload.ignored else None, *warnings)
    impacts = await editing.impacts(turn, upload.catalog)
    *parts, last = screens.preview(words, studio, upload.changes, impacts, turn.now, notes)
    return Reply(*parts, last.asking(questions.StudioFile(studio=number, text=data.decode(), revision=studio.revision)))


def _as_in_file(studio: Studio) -> Studio:
    """No file has its time off, and handing years of that to another process would keep everyone waiting."""
    return studio.but(time_off=())
