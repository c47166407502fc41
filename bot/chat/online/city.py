"""A client's own time zone: asked once, before the times of an online service, and changed from their details."""

from dataclasses import replace

from bot.chat import questions
from bot.chat.booking import details
from bot.chat.booking.picking import free_times, front_page
from bot.chat.booking.screens import city as screens
from bot.chat.clients import talk
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.screen import Screen, back
from bot.chat.taps.booking import ChangeCity, Profile, StudioTime, Times
from bot.chat.turn import Reply, Turn
from bot.chat.wishes import clocks, sentences, suiting
from bot.i18n import clip
from core.errors import Refusal
from core.parsing.time_zones import distinct_clocks, find_zones, has_unknown_part, keeping_offset
from storage.actions import online
from storage.chat import people

routes = Routes()


@routes.tap(ChangeCity)
async def ask_again(turn: Turn, tap: ChangeCity) -> Reply:
    way_back = tap.then(Times) if tap.service else Profile(studio=tap.studio)
    return Reply(
        screens.ask(turn.words, turn.studio, questions.City.before(turn.studio, tap), [[back(turn.words, way_back)]])
    )


@routes.tap(StudioTime)
async def keep_studio_time(turn: Turn, _: StudioTime) -> Reply:
    question = turn.asked(questions.City)
    return Reply(await _settle(turn, "", question), closes=question)


@routes.answer(questions.City)
async def take_city(turn: Turn, question: questions.City, said: Said) -> Reply:
    try:
        zones = distinct_clocks(keeping_offset(said.text, turn.now) or find_zones(said.text), turn.now)
    except Refusal:
        return await _not_a_city(turn, question, said)
    if len(zones) > 1 or has_unknown_part(said.text):
        again = question.model_copy(update={"or_answer": None})
        return Reply(screens.which(turn.words, zones, turn.now, again), taken=False)
    return Reply(await _settle(turn, zones[0], question))


async def _not_a_city(turn: Turn, question: questions.City, said: Said) -> Reply:
    """It may be a wish, a word for the studio, or a town that is too small to be known."""
    answer = await sentences.answer(turn, said)
    remarks = (*question.remarks, said.remark()) if answer or len(said.text.split()) > 2 else question.remarks
    if answer is None:
        answer = screens.ask(turn.words, turn.studio, question, ())
        answer = replace(answer, text=turn.words("unknown-location", text=clip(said.text, 100)))
    return Reply(await talk.offer_again(turn, remarks[-3:], answer) if remarks else answer, taken=False)


async def _settle(turn: Turn, zone: str, question: questions.City | None) -> Screen:
    """Remember the zone, or that they keep the studio's, and go on with what they were after."""
    await people.remember(turn.db, turn.person.id, timezone=zone)
    turn = replace(turn, person=replace(turn.person, timezone=zone))
    plans = await turn.plans()
    for studio in {studio.number: studio for studio, _ in (*plans.booked, *plans.waiting)}.values():
        await online.follow_zone(turn.within(studio).call)
    return (await _next(turn, question)).under(screens.known(turn.words.at(turn.own_zone), turn.now))


async def _next(turn: Turn, question: questions.City | None) -> Screen:
    if question is None:
        return await front_page(turn)
    if question.then is None:
        return await details.profile(turn)
    if not question.readings[0].wish.times:
        screen = await free_times(turn, question.then)
    else:
        screen = await suiting.times(turn, question.then, clocks.on_own_clock(turn, question))
    return await talk.offer_again(turn, question.remarks, screen) if question.remarks else screen
