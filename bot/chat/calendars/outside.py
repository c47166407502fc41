"""Staff connect the calendars whose busy time clients cannot book. An address is deleted, and never shown."""

from dataclasses import replace

from bot.chat import questions
from bot.chat.calendars.screens import outside as screens
from bot.chat.routes import Routes
from bot.chat.said import Content, Said
from bot.chat.screen import Screen, button
from bot.chat.taps.calendars import Disconnect, Outside
from bot.chat.turn import Reply, Turn
from core.errors import Refusal, RefusalCode
from core.schedule.outside import looked_after_by, require_looking_after
from core.studio.outside import links_in
from storage.actions import outside as actions
from storage.studio import studios
from storage.views import outside as views

routes = Routes()

MOST_STUDIOS = 10


@routes.tap(Outside)
async def show(turn: Turn, tap: Outside) -> Reply:
    resource = turn.studio.id_of(tap.resource)
    if resource and tap.read:
        await actions.read_now(turn.call, resource)
        return Reply(toast=turn.words.label("outside-reading"))
    return Reply(await screen(turn, resource, tap.page), fresh=tap.fresh)


@routes.tap(Disconnect)
async def disconnect(turn: Turn, tap: Disconnect) -> Reply:
    if not (calendar := turn.studio.calendar(tap.calendar)):
        return Reply(await screen(turn))
    require_looking_after(turn.studio, turn.actor, calendar.resource)
    if not tap.sure:
        return Reply(screens.sure_to_disconnect(turn.words, turn.studio, calendar))
    await actions.disconnect(turn.call, calendar.id)
    return Reply((await screen(await turn.reloaded(), calendar.resource)).under(turn.words("outside-disconnected")))


@routes.answer(questions.WhichCalendar)
async def take_address(turn: Turn, question: questions.WhichCalendar, said: Said) -> Reply:
    """The calendar is read within a second or two, and a notice says what was found."""
    require_looking_after(turn.studio, turn.actor, question.resource)
    try:
        if len(links := links_in(said.text)) != 1:
            raise Refusal(RefusalCode.BAD_CALENDAR)
        await actions.connect(turn.call, question.resource, links[0])
    except Refusal as refusal:
        again = (await screen(turn, question.resource)).under(turn.words.refusal(refusal))
        return Reply(again, deletes=True, taken=False)
    return Reply(Screen(turn.words("outside-reading"), question=question), deletes=True)


async def take_stray(turn: Turn, said: Said, *, is_for_another: bool) -> Reply | None:
    """A calendar's address where none was asked for. If it can only be meant for one resource, it is connected."""
    words = turn.words
    if not turn.in_private:
        warning = Screen(words("outside-in-group", bot=turn.bot_name))
        return Reply(warning, deletes=True) if turn.known_studio else None
    employers = await studios.employing(turn.db, turn.person.id)
    theirs = [(studio, resources) for studio in employers if (resources := looked_after_by(studio, turn.actor))]
    is_alone = said.content is Content.TEXT and len(said.text.removeprefix("/calendar").split()) == 1
    if not theirs:  # a client's other words stay, to be sent again
        return Reply(Screen(words("outside-not-passed-on")), deletes=is_alone or bool(employers))
    match theirs:
        case [(studio, [resource])] if is_alone and not is_for_another:
            question = questions.WhichCalendar(studio=studio.number, resource=resource.id)
            return await take_address(turn.within(studio), question, said)
    rows = [
        [button(words.label("outside-for", studio=studio.name), Outside(studio=studio.number))]
        for studio, _ in theirs[:MOST_STUDIOS]
    ]
    return Reply(Screen(words("outside-stray"), rows), deletes=True)


async def screen(turn: Turn, resource: str | None = None, page: int = 0) -> Screen:
    """A resource's calendars, which asks for another. With none, the choice of whose, if the person has one."""
    if not (theirs := looked_after_by(turn.studio, turn.actor)):
        raise Refusal(RefusalCode.NOT_ALLOWED)
    if not resource and len(theirs) > 1:
        return screens.choice(turn.words, turn.studio, theirs, page)
    resource = resource or theirs[0].id
    states = await views.calendars(turn.viewer, resource)
    return screens.calendars(turn.words, turn.studio, resource, states, has_choice=len(theirs) > 1)


def leading_here(turn: Turn, other: Screen) -> Screen:
    """Another screen, headed by the button to outside calendars for those who may connect one."""
    if not looked_after_by(turn.studio, turn.actor):
        return other
    way = button(turn.words.label("outside-open"), Outside(studio=turn.studio.number, fresh=True), "primary")
    return replace(other, rows=[[way], *other.rows]).above(turn.words("outside-also"))
