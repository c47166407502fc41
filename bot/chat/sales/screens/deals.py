"""Deals, as the desk and agents see them."""

from collections.abc import Sequence
from datetime import datetime

from bot import facts
from bot.chat.review.screens import card
from bot.chat.screen import Button, Row, Screen, back, button, paged
from bot.chat.taps.booking import Times
from bot.chat.taps.review import Card
from bot.chat.taps.sales import Board, CloseDeal, Complete, Deals, DropReservation, NewDeal, OpenDeal, TakeUnit, Units
from bot.i18n import Html, Words, dotted, lines, paragraphs
from core.access import Actor, Right, may
from core.bookings import lifecycle, stamps
from core.bookings.deals import OPEN_STAGES, RESERVING, Deal, Stage
from core.bookings.model import ACTIVE, Reason, StaffNames
from core.bookings.options import Option
from core.exchange.events import Event
from core.exchange.histories import DealStory
from core.parsing.phones import write_phone
from core.studio.catalog import Service
from core.studio.model import Studio


def listing(words: Words, studio: Studio, deals: Sequence[tuple[Deal, str]], page: int) -> Screen:
    number = studio.number
    shown, arrows = paged(words, deals, page, 8, lambda n: Deals(studio=number, page=n))
    rows: list[Row] = [
        [button(dotted(name, words.label(f"stage-{deal.stage}")), OpenDeal(studio=number, deal=deal.id))]
        for deal, name in shown
    ]
    more = [
        button(words.label("new-deal"), NewDeal(studio=number, service=0)),
        button(words.label("units"), Units(studio=number)),
    ]
    return Screen(words("open-deals", count=len(deals)), [*rows, arrows, more])


def pick_service(words: Words, studio: Studio, services: Sequence[Service], deal: int) -> Screen:
    """Each service of units, once for each of its programs."""

    def option(service: Service, program: str | None) -> Button:
        label = dotted(service.name, studio.programs[program].name if program and len(service.programs) > 1 else None)
        board = Board(studio=studio.number, service=studio.code_of(service.id), staff=True, deal=deal)
        return button(label, board.but(program=studio.code_of(program)))

    rows = [[option(service, program)] for service in services for program in service.programs or (None,)]
    return Screen(words("pick-board" if rows else "no-units"), rows[:90])


def for_whom(words: Words, studio: Studio, unit: str, deals: Sequence[tuple[Deal, str]], tap: TakeUnit) -> Screen:
    shown, arrows = paged(words, deals, tap.page, 8, lambda n: tap.but(page=n))
    rows: list[Row] = [[button(name, tap.but(deal=deal.id))] for deal, name in shown]
    new = button(words.label("new-client"), tap.then(NewDeal), "primary")
    return Screen(
        words("reserve-for", unit=studio.resource(unit).name),
        [[new], *rows, arrows, [back(words, tap.then(Times, who=0))]],
    )


def deal(words: Words, studio: Studio, story: DealStory, page: int, reader: Actor, now: datetime) -> Screen:
    deal, attempts, staff = story.deal, story.attempts, story.staff
    ref = {"studio": studio.number, "deal": deal.id}
    latest = attempts[-1] if attempts else None
    decides = may(studio, reader, Right.DECIDE)
    active = latest if latest and latest.status in ACTIVE else None
    shown, arrows = paged(words, story.events[::-1], page, 10, lambda n: OpenDeal(**ref, page=n))
    text = paragraphs(
        lines(
            words("deal", id=str(deal.id), stage=words.label(f"stage-{deal.stage}")),
            dotted(story.name, story.phone and write_phone(story.phone)),
            words("deal-agent", name=staff[deal.agent]) if deal.agent else None,
        ),
        _latest(words, studio, story, for_desk=decides),
        lines(*(_event(words, studio, event, staff) for event in shown)),
    )
    rows: list[Row] = [arrows]
    if deal.stage in RESERVING and not active:
        rows.append([button(words.label("reserve-unit"), Units(**ref), "primary")])
    if latest and decides:
        rows.append([button(words.label("open-card"), Card(studio=studio.number, booking=latest.id, fresh=True))])
    elif active and Option.CANCEL in lifecycle.options(studio, active, reader, now):
        rows.append([button(words.label("drop-reservation"), DropReservation(**ref, booking=active.id))])
    if decides and deal.stage in OPEN_STAGES:
        sold = button(words.label("complete-deal"), CloseDeal(**ref, how="complete"), "success")
        rows.append(
            [
                sold if deal.stage is Stage.SALE else None,
                button(words.label("cancel-deal"), CloseDeal(**ref, how="cancel")),
            ]
        )
    return Screen(text, [*rows, [back(words, Deals(studio=studio.number))]])


def sure_to_close(words: Words, studio: Studio, story: DealStory, tap: CloseDeal) -> Screen:
    sure = tap.but(sure=True, seen=stamps.of_deal(story.deal, story.attempts))
    yes = button(words.label("yes"), sure, "danger" if tap.how == "cancel" else "success")
    text = paragraphs(words(f"sure-deal-{tap.how}", id=str(tap.deal)), _latest(words, studio, story))
    return Screen(text, [[yes, back(words, OpenDeal(studio=tap.studio, deal=tap.deal))]])


def sure_to_complete(words: Words, shown: Screen, tap: Complete) -> Screen:
    yes = button(words.label("yes"), tap.but(sure=True), "success")
    return Screen(
        paragraphs(shown.text, words("sure-complete")),
        [[yes, back(words, Card(studio=tap.studio, booking=tap.booking))]],
    )


def why_drop(words: Words, tap: DropReservation) -> Screen:
    rows: list[Row] = [
        [button(words.label(f"reason-{reason}"), tap.but(reason=reason))]
        for reason in (Reason.CLIENT_ASKED, Reason.UNREACHABLE, Reason.OTHER)
    ]
    return Screen(words("why-cancel"), [*rows, [back(words, OpenDeal(studio=tap.studio, deal=tap.deal))]])


def _event(words: Words, studio: Studio, event: Event, staff: StaffNames) -> Html:
    units = ", ".join(studio.resource(key).name for key in event.data.get("resources", ()))
    return dotted(
        words.moment(event.at),
        words.label("deal-event", type=event.type.replace(".", "-")),
        units,
        staff[event.actor] if event.by_staff else None,
    )


def _latest(words: Words, studio: Studio, story: DealStory, *, for_desk: bool = True) -> Html | None:
    """How the deal's last reservation stands."""
    if not story.attempts:
        return None
    latest = story.attempts[-1]
    return lines(
        facts.what(words, studio, latest),
        card.title(words, latest),
        card.outcome(words, latest, story.staff, for_desk=for_desk),
    )
