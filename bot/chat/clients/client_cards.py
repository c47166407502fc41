"""Finding a client, and their card, in private."""

from bot.chat import private, questions
from bot.chat.clients.screens import client_cards as screens
from bot.chat.permissions import for_command
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.screen import Screen, back, button
from bot.chat.taps.clients import Ban, ClientCard, Erase, FindClient, Mail, Note
from bot.chat.turn import Reply, Turn
from core.access import Right
from core.clients.search import Lookup, read_lookup
from core.parsing.texts import NOTE_LIMIT, read_name, read_text
from storage.actions import client_cards, forgetting
from storage.views import clients, money

routes = Routes(in_groups=True)


@routes.command("clients")
async def open_clients(turn: Turn, wanted: str) -> Reply:
    turn = await for_command(turn, "clients")
    if not turn.in_private:
        return private.elsewhere(turn, private.CLIENT)
    return (
        await _search(turn, read_lookup(read_name(wanted), turn.studio.country))
        if wanted
        else await ask_whom(turn, FindClient(studio=turn.studio.number))
    )


@routes.tap(FindClient)
async def ask_whom(turn: Turn, _: FindClient) -> Reply:
    private.allow_in_private(turn)
    mail = button(turn.words.label("mail"), Mail(studio=turn.studio.number))
    return Reply(
        Screen(
            turn.words("clients-whom", studio=turn.studio.name),
            [[mail if turn.viewer.may(Right.CONFIGURE) else None]],
            question=questions.WhichClient(studio=turn.studio.number),
        ),
        fresh=True,
    )


@routes.answer(questions.WhichClient)
async def take_whom(turn: Turn, _: questions.WhichClient, said: Said) -> Reply:
    private.allow_in_private(turn)
    return await _search(turn, lookup_in(turn, said))


@routes.tap(ClientCard)
async def show_client(turn: Turn, tap: ClientCard) -> Reply:
    private.allow_in_private(turn)
    return Reply(await card(turn, tap.client, tap.page), fresh=tap.fresh)


@routes.tap(Note)
async def edit_note(turn: Turn, tap: Note) -> Reply:
    private.allow_in_private(turn)
    if tap.erase:
        await client_cards.set_note(turn.call, tap.client, None)
        return Reply(await card(turn, tap.client))
    client, words = await clients.client(turn.viewer, tap.client), turn.words
    text = words("type-note", name=client.name, limit=NOTE_LIMIT, old=client.note[:3000], has=len(client.note[:1]))
    way_back = back(words, ClientCard(studio=tap.studio, client=client.id))
    return Reply(Screen(text, [[way_back]], question=questions.ClientNote(studio=tap.studio, client=client.id)))


@routes.answer(questions.ClientNote)
async def take_note(turn: Turn, question: questions.ClientNote, said: Said) -> Reply:
    await client_cards.set_note(turn.call, question.client, read_text(said.text))
    return Reply(await card(turn, question.client))


@routes.tap(Ban)
async def ban(turn: Turn, tap: Ban) -> Reply:
    private.allow_in_private(turn)
    await client_cards.set_banned(turn.call, tap.client, banned=tap.banned)
    return Reply(await card(turn, tap.client))


@routes.tap(Erase)
async def erase(turn: Turn, tap: Erase) -> Reply:
    private.allow_in_private(turn)
    client, words = await clients.client(turn.viewer, tap.client), turn.words
    preview = await clients.erasure_preview(turn.viewer, client.id)
    if tap.newest is None:
        return Reply(screens.sure_to_erase(words, client, preview))
    if not await forgetting.erase_client(turn.call, client.id, tap.newest):
        return Reply(screens.sure_to_erase(words, client, preview), toast=words.label("forget-again"), alert=True)
    return Reply(screens.erased(words, client, preview))


def lookup_in(turn: Turn, said: Said) -> Lookup:
    return read_lookup(read_name(said.contact.phone_number if said.contact else said.text), turn.studio.country)


async def _search(turn: Turn, lookup: Lookup) -> Reply:
    """The question stays open, so that another spelling can be typed at once."""
    found = await clients.find(turn.viewer, lookup, screens.MOST_FOUND + 1)
    screen = await card(turn, found[0].id) if len(found) == 1 else screens.found(turn.words, turn.studio, found)
    return Reply(screen.asking(questions.WhichClient(studio=turn.studio.number)))


async def card(turn: Turn, client_id: int, page: int = 0) -> Screen:
    client = await clients.client(turn.viewer, client_id)
    bookings = await clients.history(turn.viewer, client_id)
    can_be_blocked = await clients.can_be_blocked(turn.viewer, client_id)
    same_phone = await clients.sharing_a_phone(turn.viewer, client_id)
    return screens.card(
        turn.words,
        turn.studio,
        client,
        bookings,
        turn.now,
        page,
        can_be_blocked=can_be_blocked,
        same_phone=same_phone,
        passes=await money.passes_of(turn.viewer, client_id),
    )
