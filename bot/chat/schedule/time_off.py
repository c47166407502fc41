"""Time off and the sick day."""

from datetime import UTC, datetime
from functools import partial

from bot.chat import questions, readings
from bot.chat.permissions import allow, audience, naming_studio, sees_less, staff_screen
from bot.chat.routes import Routes
from bot.chat.said import Said
from bot.chat.schedule.screens import time_off as screens
from bot.chat.screen import Screen, ask
from bot.chat.taps.schedule import Block, Stranded, Tally, TimeOff, Unblock, When, Whose
from bot.chat.turn import Reply, Turn
from core.access import Right, may_block, own_resource
from core.errors import Refusal, RefusalCode
from core.parsing.moments import TimeContext
from core.parsing.stretches import read_stretch
from core.parsing.tokens import unknown_word
from core.parsing.weekly_off import WeeklyOff, read_weekly_off, says_it_repeats
from core.studio import model as core
from core.studio.catalog import Kind
from core.times.spans import DAY, Span
from storage.actions import time_off as actions
from storage.views import schedule

routes = Routes(in_groups=True)


@staff_screen(routes, "off", TimeOff)
async def show_time_off(turn: Turn, tap: TimeOff) -> Reply:
    return Reply(await _listing(turn, tap.page))


@routes.tap(Whose)
async def pick_whose(turn: Turn, tap: Whose) -> Reply:
    allow(turn, Right.BLOCK)
    studio = turn.studio
    if own := own_resource(studio, turn.actor):
        return await pick_when(turn, When(studio=tap.studio, who=studio.code_of(own)))
    return Reply(
        screens.whose(turn.words, studio, [r for r in studio.resources.values() if r.kind is not Kind.UNIT], tap.page)
    )


@routes.tap(When)
async def pick_when(turn: Turn, tap: When) -> Reply:
    _resource(turn, tap.who)
    if tap.typing:
        question = questions.WhenOff(studio=tap.studio, who=tap.who)
        return Reply(ask(turn.account, turn.words("type-time-off"), question), fresh=True)
    return Reply(screens.when(turn.words, turn.studio, tap, turn.now))


@routes.answer(questions.WhenOff)
async def take_when(turn: Turn, question: questions.WhenOff, said: Said) -> Reply:
    studio, whose = turn.studio, _resource(turn, question.who)
    working = [r for r in studio.resources.values() if r.kind is not Kind.UNIT and whose in (None, r.id)]
    context = TimeContext(
        turn.now, studio.zone, studio.country, lambda day: [span for r in working for span in studio.hours_of(r, day)]
    )
    if says_it_repeats(said.text):
        weekly = readings.only(read_weekly_off(said.text), partial(readings.weekly_off, turn.words))
        tap = screens.block_tap(studio, question.who, Span(turn.now, turn.now + DAY)).but(weekly=True)
        return await _block(turn, tap, weekly)
    span = readings.only(_stretches(said.text, context), partial(readings.stretch, turn.words, context.today))
    return await block(turn, screens.block_tap(studio, question.who, span))


@routes.tap(Block)
async def block(turn: Turn, tap: Block) -> Reply:
    if tap.preset:
        tap = screens.block_tap(turn.studio, tap.who, screens.presets(turn.studio, turn.now)[tap.preset])
    kept = turn.asked(questions.WeeklyBlock)
    if tap.weekly and not kept:
        return Reply(toast=turn.words.label("question-closed"), alert=True)
    return await _block(turn, tap, kept.off if kept and tap.weekly else None)


@routes.tap(Unblock)
async def unblock(turn: Turn, tap: Unblock) -> Reply:
    allow(turn, Right.BLOCK)
    await actions.unblock(turn.call, tap.off)
    return await _after(turn, None, "unblocked")


@routes.tap(Stranded)
async def rescue_stranded(turn: Turn, tap: Stranded) -> Reply:
    allow(turn, Right.BLOCK)
    if tap.sure and await schedule.stranded(turn.viewer):
        were_asked = not await schedule.unrescued(turn.viewer)
        rescue = await actions.rescue_stranded(turn.call, _tapped(turn), seen=tap.seen)
        reply = await _after(turn, rescue, None)
        return reply.under(turn.words("rescue-asked-already")) if were_asked and not rescue else reply
    return Reply(
        screens.stranded(turn.words, turn.studio, await schedule.unrescued(turn.viewer), tap.page),
        fresh=sees_less(turn),
    )


@routes.tap(Tally)
async def show_tally(turn: Turn, tap: Tally) -> Reply:
    allow(turn, Right.BLOCK)
    outcomes = await schedule.tally(audience(turn), tap.rescue)
    return Reply(screens.tally(turn.words, turn.studio, tap.rescue, outcomes, tap.page))


def _stretches(text: str, context: TimeContext) -> list[Span]:
    """An unknown word is named and never skipped: it may be a reason, but it may as well bear on the time."""
    try:
        return read_stretch(text, context)
    except Refusal as refusal:
        if refusal.code is RefusalCode.BAD_STRETCH and (word := unknown_word(text)):
            raise Refusal(RefusalCode.BAD_STRETCH_WORD, text=word) from None
        raise


async def _block(turn: Turn, tap: Block, weekly: WeeklyOff | None) -> Reply:
    if tap.end <= tap.start:
        raise Refusal(RefusalCode.ONE_STRETCH)
    span = Span(datetime.fromtimestamp(tap.start, UTC), datetime.fromtimestamp(tap.end, UTC))
    off = core.TimeOff.of(_resource(turn, tap.who), span, weekly)
    if not tap.sure:
        off.check_not_over(turn.now)
        in_the_way = await schedule.in_the_way(turn.viewer, off)
        keeping = questions.WeeklyBlock(studio=tap.studio, off=weekly) if weekly else None
        preview = screens.preview(turn.words, turn.studio, off, in_the_way, tap).asking(keeping)
        return await naming_studio(turn, Right.BLOCK, Reply(preview))
    rescue = await actions.block(
        turn.call, off.resource, span, _tapped(turn) if tap.rescue else None, seen=tap.seen, weekly=weekly
    )
    return await _after(turn, rescue, "blocked")


async def _listing(turn: Turn, page: int) -> Screen:
    blocked, stranded = await schedule.time_off(turn.viewer), await schedule.stranded(turn.viewer)
    return screens.listing(turn.words, turn.studio, blocked, stranded, page)


async def _after(turn: Turn, rescue: int | None, done: str | None) -> Reply:
    """The outbox draws a tally, on the message that was tapped."""
    toast = turn.words.label(done) if done else ""
    if rescue:
        return Reply(toast=toast)
    return await naming_studio(turn, Right.BLOCK, Reply(await _listing(await turn.reloaded(), 0), toast=toast))


def _resource(turn: Turn, code: int) -> str | None:
    """The resource that a button names, if its tapper may block it."""
    allow(turn, Right.BLOCK)
    resource = turn.studio.id_of(code)
    if code and resource not in turn.studio.resources:
        raise Refusal(RefusalCode.NOT_FOUND)
    if not may_block(turn.studio, turn.actor, resource):
        raise Refusal(RefusalCode.NOT_ALLOWED)
    return resource


def _tapped(turn: Turn) -> actions.Message:
    return turn.chat, turn.message or 0
