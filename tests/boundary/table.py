"""Who may call each action and view, as docs/staff.md and docs/owner.md have it. A new one needs a row here."""

import inspect
from datetime import timedelta
from decimal import Decimal
from hashlib import sha256

from core.access import Account, Right
from core.bookings.model import Reason
from core.chat.talk import Remark
from core.clients.search import read_lookup
from core.exchange.feeds import Scope
from core.exchange.ical.outcomes import Busy, Failure
from core.exchange.spreadsheets.additions import Additions
from core.exchange.spreadsheets.client_list import ListedClient
from core.exchange.spreadsheets.problems import Line
from core.exchange.spreadsheets.statuses import ImportedStatus
from core.exchange.spreadsheets.visits import Visit
from core.money.invoices import Charge, Order, Sum
from core.money.payments import ReceiptDoubt
from core.parsing.weekly_off import read_weekly_off
from core.schedule.availability import Search
from core.schedule.outside import Version
from core.schedule.series import PlannedVisit, SeriesPlan, SeriesWish
from core.schedule.waitlist import Part
from core.studio.model import Role, TimeOff
from core.studio.studio_file import document_of, read_document
from core.times.spans import Span
from storage.actions import (
    card_payments,
    chats,
    classes,
    client_cards,
    closing,
    digest,
    feeds,
    forgetting,
    hold,
    length,
    new_studio,
    online,
    outreach,
    outside,
    own_booking,
    passes,
    payment,
    review,
    series,
    setup,
    spreadsheet,
    staff_booking,
    staffing,
    sweep,
    talk,
    time_off,
    units,
    waitlist,
    webhook_health,
)
from storage.views import account, bookings, briefings, clients, deals, free, money, own, schedule, staff
from storage.views import outreach as audiences
from storage.views import outside as outside_views
from storage.views import series as standing
from storage.views import waitlist as waiting
from storage.views.viewer import Viewer
from tests.boundary.stage import AT_HOME, CONTRACT, QUESTION, RECEIPT, SATURDAY, context_of
from tests.support.roles import AT_THE_DOOR, FRIDAY
from tests.support.world import DAY, LOTUS, at

# Anna is the specialist whose work it is, and Boris her colleague. Gia is the agent whose deal it is, and Hal another.
SYSTEM = {"system"}
OWNER = SYSTEM | {"owner"}
DESK = OWNER | {"admin"}
HER_WORK, HER_DEAL = DESK | {"anna"}, DESK | {"gia"}
DIARY, SALES = HER_WORK | {"boris"}, HER_DEAL | {"hal"}
STAFF = DIARY | SALES
MEMBERS = STAFF - SYSTEM
CLIENT = {"client"}
PEOPLE = MEMBERS | CLIENT | {"other", "banned", "stranger", "rival"}
"""Those who are somebody: the system has no bookings of its own, and the anonymous id is shared by many."""
WELCOME = PEOPLE - {"banned"}
ANYONE = PEOPLE | SYSTEM | {"anonymous"}
NOBODY = set()

_OUR_IDS = {"booking_id", "hold_id", "client_id", "deal_id", "entry_id", "feed_id", "off_id", "rescue", "move"}
_OUR_IDS |= {
    "search",
    "delivery",
    "lease",
    "calendar_id",
    "code",
    "bookings",
    "wish",
    "last_visit",
    "last_visits",
    "pass_id",
    "payment_id",
    "planned",
    "order",
}
PHONE, NOON, GROUP = "+442079460777", at("12:00", FRIDAY), -5
MORNING, THURSDAY = Span(at("10:00"), at("12:00")), Span(at("00:00"), at("23:00"))


class Row:
    """A call, and `who` may make it. Everyone else is refused, or if `idle` comes away with nothing.

    An `inert` call has nothing to return or change here, even for those who may make it. One that `hands_over`
    makes a booking the caller's own, with its name and phone.
    """

    def __init__(self, function, who, *args, idle=NOBODY, inert=False, hands_over=False, **kwargs):
        self.function, self.who, self.args, self.kwargs = function, who, args, kwargs
        self.idle, self.inert, self.hands_over = idle - who, inert, hands_over

    @property
    def arguments(self):
        """What it is called with, by name."""
        names = list(inspect.signature(self.function).parameters)[len(context_of(self.function)) :]
        return dict(zip(names, self.args, strict=False)) | self.kwargs

    @property
    def names_our_rows(self):
        return bool(self.arguments.keys() & _OUR_IDS) and "db" not in context_of(self.function)

    def __repr__(self):
        return f"{self.function.__module__}.{self.function.__name__}{str(tuple(self.arguments.values()))[:60]}"


def visitors_actions(s):
    mine = CLIENT | SYSTEM
    return [
        Row(hold.hold, WELCOME, "haircut", NOON),
        Row(hold.hold, WELCOME, "flats", NOON, "flat-2"),
        Row(hold.hold_move, CLIENT, s.confirmed, NOON),
        Row(hold.hold_move, NOBODY, s.of_banned, NOON),
        Row(hold.release, mine, s.held),
        Row(hold.set_comment, mine, s.held, "By the window"),
        Row(hold.book_for_other, mine, s.held, "Yan", PHONE),
        Row(hold.book_for_self, CLIENT, s.held),
        Row(hold.set_seats, mine, s.held, 2),
        Row(hold.introduce, PEOPLE, name="Yan", phone=PHONE),
        Row(hold.introduce, CLIENT, s.held, name="Yan"),
        Row(hold.renew, CLIENT, s.lapsed),
        Row(hold.request, CLIENT, s.held),
        Row(hold.request, NOBODY, s.held_by_banned),
        Row(own_booking.cancel, mine, s.pending),
        Row(own_booking.cancel, SYSTEM | {"banned"}, s.of_banned),
        Row(own_booking.say_coming, mine, s.confirmed),
        Row(own_booking.say_late, mine, s.confirmed),
        Row(own_booking.answer, mine, s.confirmed, QUESTION, "None"),
        Row(own_booking.answer, NOBODY, s.of_banned, QUESTION, "Let me back in"),
        Row(payment.return_contract, mine, s.unpaid, CONTRACT),
        Row(payment.return_contract, NOBODY, s.of_banned, CONTRACT),  # there is none to return
        Row(payment.attach_receipt, CLIENT | DESK, s.unpaid, RECEIPT),
        Row(payment.attach_receipt, NOBODY, s.lapsed, RECEIPT),  # never a request, so it has no card to refund from
        Row(talk.ask, WELCOME, [Remark(1, "Is there parking?")]),
        Row(waitlist.join, WELCOME, "haircut", DAY),
        Row(waitlist.narrow, CLIENT, s.own_entry, Part.EVENING, None),
        Row(waitlist.leave, CLIENT, s.own_entry),
        Row(forgetting.forget, PEOPLE),
    ]


def links(s):
    """Having a link's code is the right, except that a group is linked only by the owner who made the link."""
    others = PEOPLE | {AT_HOME}
    return [
        Row(client_cards.invite_client, HER_WORK, s.walk_in),
        Row(client_cards.attach, WELCOME, s.booking_code, "—", idle={AT_HOME}, hands_over=True),
        Row(client_cards.attach, NOBODY, s.staff_code, "—", idle=others | {"anonymous"}),
        Row(staffing.invite_member, OWNER, Role.OWNER, None),
        Row(staffing.join, PEOPLE, s.staff_code, idle={AT_HOME}),
        Row(staffing.join, NOBODY, s.booking_code, idle=others | {"anonymous"}),
        Row(staffing.invite_chat, OWNER),
        Row(staffing.link_invited_chat, {"owner", "anonymous"}, s.chat_code, GROUP, None, idle=others),
        Row(setup.invite_owner, SYSTEM, s.ours.number),
        Row(new_studio.begin, PEOPLE, s.studio_code, inert=True),
        Row(new_studio.begin, NOBODY, s.staff_code, idle=PEOPLE),
        Row(new_studio.keep_answers, {"stranger"}, {"name": "Mine"}, idle=PEOPLE, inert=True),
        Row(new_studio.finish, {"stranger"}, read_document(LOTUS | {"id": s.ours.id}), idle=PEOPLE),
        Row(account.invite, ANYONE - SYSTEM, s.staff_code),
        Row(account.wizard_answers, {"stranger"}, idle=PEOPLE),
        Row(feeds.open_feed, DESK - SYSTEM, Scope()),
        Row(feeds.open_feed, HER_WORK - SYSTEM, Scope("anna")),
        Row(feeds.open_feed, {"gia"}, Scope(agent=s.actors["gia"].id)),
        Row(feeds.revoke_feed, {"owner"}, s.feed, idle=MEMBERS | {AT_HOME}),
        Row(staff.feed, ANYONE, s.token),
    ]


def staffs_actions(s):
    return [
        Row(review.approve, DESK, s.pending),
        Row(review.reject, DESK, s.pending, Reason.UNAVAILABLE),
        Row(review.cancel, DESK, s.walk_in, Reason.UNAVAILABLE),
        Row(review.cancel, HER_DEAL, s.unit, Reason.CLIENT_ASKED),
        Row(review.keep, DESK, s.cancel_asked),
        Row(review.mark, HER_WORK, s.begun, came=False),
        Row(staff_booking.enter, HER_WORK, "haircut", NOON, "Yan", PHONE, "anna"),
        Row(staff_booking.enter, HER_WORK, "yoga", at("19:00"), "Yan"),
        Row(staff_booking.enter, NOBODY, "haircut", at("10:00"), "Yan"),  # a clash, which is named
        Row(staff_booking.move, DESK, s.walk_in, NOON),
        Row(staff_booking.name_client, HER_WORK, s.walk_in, "Yan", PHONE),
        Row(time_off.block, HER_WORK, "anna", MORNING, (GROUP, 1)),
        Row(time_off.block, DESK, None, MORNING),
        Row(time_off.rescue_stranded, HER_WORK, (GROUP, 1), idle={"boris"}),
        Row(time_off.unblock, HER_WORK, s.off, idle={AT_HOME}),
        Row(classes.cancel_session, DESK, "yoga", at("19:00")),
        Row(waitlist.offer, DESK, s.entry),
        Row(client_cards.set_note, DESK, s.client, "Likes tea"),
        Row(client_cards.set_banned, DESK, s.client, banned=True),
        Row(client_cards.set_hidden, DESK, s.over, hidden=True),
        Row(forgetting.erase_client, DESK, s.client, 10**6),
        Row(talk.answer, DESK, s.client, [Remark(1, "Yes")]),
        Row(talk.report_lost, SYSTEM, s.client, files=False),
        Row(payment.attach_contract, DESK, s.receipt, CONTRACT),
        Row(payment.accept_payment, DESK, s.receipt),
        Row(payment.ask_another_receipt, DESK, s.receipt, ReceiptDoubt.AMOUNT),
        Row(payment.settle_refund, DESK, s.refund),
        Row(units.open_deal, SALES, "Yan", PHONE),
        Row(units.reserve, HER_DEAL, s.idle_deal, "flats", "flat-2", "free"),
        Row(units.rebook, DESK, s.paid_late),
        Row(units.extend, DESK, s.unit, 0),
        Row(units.complete, DESK, s.unit),
        Row(units.complete_deal, DESK, s.sale),
        Row(units.cancel_deal, DESK, s.deal),
        Row(chats.welcome_back, MEMBERS),
        Row(chats.renew_menu, MEMBERS),
    ]


def owners_actions(s):
    blank = dict.fromkeys(("phone", "duration", "price", "currency"))
    cells = {"service": "Haircut", "resources": ("Anna",), "name": "Yan", "comment": "", "seats": 1}
    visit = Visit(line=Line("", 2), start=NOON, status=ImportedStatus.CONFIRMED, **cells, **blank)
    return [
        Row(setup.edit, OWNER, lambda studio: document_of(studio) | {"name": "Mine"}),
        Row(setup.add_item, OWNER, "resources", {"name": "Hall", "kind": "room"}),
        Row(spreadsheet.plan_visits, DESK, [visit], Additions()),
        Row(spreadsheet.bring_in, DESK, [visit]),
        Row(spreadsheet.plan_clients, DESK, [ListedClient(visit.line, "Yan", None, "")]),
        Row(spreadsheet.bring_clients, DESK, [ListedClient(visit.line, "Yan", None, "")]),
        Row(staffing.grant, OWNER, s.actors["stranger"].id, Role.OWNER, None),
        Row(staffing.revoke, OWNER, s.actors["hal"].id),
        Row(staffing.link_chat, OWNER, GROUP, None),
        Row(staffing.unlink_chat, OWNER),
    ]


def systems_actions(s):
    group = s.ours.group.id
    return [
        Row(setup.import_studio, SYSTEM, read_document(s.ours.file | {"name": "Mine"})),
        Row(chats.follow_chat, SYSTEM, group, GROUP),
        Row(chats.lose_chat, SYSTEM, group),
        Row(chats.regain_chat, SYSTEM, group, inert=True),
        Row(chats.lose_thread, SYSTEM),
        Row(chats.ask_to_phone, SYSTEM, s.pending),
        Row(chats.divert_files, SYSTEM, 10**6, inert=True),
        Row(chats.report_not_diverted, SYSTEM, s.client, inert=True),
        Row(chats.report_undelivered, SYSTEM, s.pending, "Bad Request"),
        Row(staffing.withdraw_invitation, OWNER, sha256(s.staff_code.encode()).hexdigest()[:12]),
        Row(staffing.leave, SYSTEM, s.actors["hal"].id, "Hal"),
        Row(staffing.ask_for_access, SYSTEM, Account(s.actors["stranger"].id)),
        Row(waitlist.pass_on, SYSTEM, s.offer),
        Row(waitlist.review, SYSTEM, inert=True),
        Row(digest.post, SYSTEM, inert=True),
        Row(online.send_link, SYSTEM, s.confirmed, inert=True),
        Row(online.follow_zone, PEOPLE, inert=True),
        Row(sweep.sweep, SYSTEM, inert=True),
        Row(webhook_health.record_try, SYSTEM, s.delivery, "timed out"),
    ]


def visitors_views(s):
    mine, confirmed = CLIENT | SYSTEM, next(booking for booking in s.bookings if booking.id == s.confirmed)

    def search(service, **more):
        return Search(s.studio, s.studio.service(service), s.world.clock.now(), **more)

    return [
        Row(account.plans, PEOPLE),
        Row(account.erasure_preview, PEOPLE),
        Row(account.talking_to, {"other"}, idle=PEOPLE),
        Row(account.latest_pick, CLIENT | {"other", "banned"}, idle=PEOPLE),
        Row(account.billed, CLIENT, idle=PEOPLE),
        Row(own.has_to_sign, mine, s.unpaid),
        Row(account.with_contract, CLIENT, CONTRACT[0].fingerprint, idle=PEOPLE),
        Row(own.booking, mine, s.pending),
        Row(own.successor, mine, s.pending),
        Row(own.open_move, mine, s.pending, inert=True),
        Row(own.contract, mine, s.unpaid),
        Row(own.at_the_same_time, mine, s.confirmed, inert=True),
        Row(own.appointment, mine, s.confirmed),
        Row(own.last_booked, CLIENT | {"other", "banned"}, idle=PEOPLE),
        Row(own.usual, CLIENT | {"other", "banned"}, idle=PEOPLE),
        Row(own.profile, PEOPLE),
        Row(own.entry, CLIENT, s.own_entry),
        Row(own.entries, CLIENT | {"other"}, idle=PEOPLE),
        Row(free.search, ANYONE, "haircut"),
        Row(free.search, mine, "haircut", move=s.confirmed),
        Row(free.search, DIARY, "haircut", by_staff=True),
        Row(free.search, SALES, "flats", by_staff=True),
        Row(free.search, DESK, "haircut", move=s.confirmed, by_staff=True),
        Row(free.page, ANYONE, search("haircut"), SATURDAY),
        Row(free.page, mine, search("haircut", moving=confirmed), None),
        Row(free.page, DIARY, search("haircut", by_staff=True), None),
        Row(free.between, ANYONE, search("yoga"), DAY, FRIDAY),
        Row(free.between, DESK, search("haircut", moving=confirmed, by_staff=True), DAY, FRIDAY),
        Row(free.units, ANYONE, search("flats")),
        Row(free.units, SALES, search("flats", by_staff=True)),
    ]


def staffs_views(s):
    pending = next(booking for booking in s.bookings if booking.id == s.pending)
    return [
        Row(bookings.booking, HER_WORK, s.pending),
        Row(bookings.booking, DESK | {"boris"}, s.with_boris),
        Row(bookings.booking, NOBODY, s.held),
        Row(bookings.dossier, HER_WORK, s.pending),
        Row(bookings.timeline, HER_WORK, s.pending),
        Row(bookings.files, DESK, s.receipt),
        Row(bookings.requests, DIARY),
        Row(bookings.refunds, DESK),
        Row(bookings.everything, DESK),
        Row(bookings.events, DESK),
        Row(clients.find, DESK, read_lookup("vera", "GB"), 10),
        Row(clients.client, DESK, s.client),
        Row(clients.history, DESK, s.client),
        Row(clients.next_visit, DESK, s.client),
        Row(clients.open_offer, DESK, s.offered_to),
        Row(clients.can_be_blocked, DESK, s.client),
        Row(clients.is_reachable, DESK, s.client),
        Row(clients.erasure_preview, DESK, s.client),
        Row(deals.all_open, SALES),
        Row(deals.ready, SALES),
        Row(deals.story, HER_DEAL, s.deal),
        Row(deals.reservation, HER_DEAL, s.unit),
        Row(schedule.day, DIARY, DAY),
        Row(schedule.visits, DIARY, THURSDAY),
        Row(schedule.figures, DESK, THURSDAY),
        Row(schedule.sessions, HER_WORK, idle={"boris"}),
        Row(schedule.roster, HER_WORK, "yoga", at("19:00")),
        Row(schedule.time_off, HER_WORK, idle={"boris"}),
        Row(schedule.in_the_way, HER_WORK, TimeOff(0, MORNING, "anna")),
        Row(schedule.in_the_way, DESK, TimeOff(0, MORNING)),
        Row(schedule.stranded, HER_WORK, idle={"boris"}),
        Row(schedule.unrescued, HER_WORK, idle={"boris"}),
        Row(schedule.tally, HER_WORK, s.rescue, idle={"boris", AT_HOME}),
        Row(waiting.queue, DESK),
        Row(waiting.offers, DESK),
        Row(staff.names, STAFF),
        Row(staff.members, OWNER),
        Row(staff.impact_of, OWNER, read_document(s.ours.file), inert=True),
        Row(staff.invitations, OWNER),
        Row(staff.undone_by, OWNER, read_document(s.ours.file), inert=True),
        Row(staff.own_feeds, {"owner"}, idle=MEMBERS),
        Row(staff.appointments, DESK - SYSTEM, Scope()),
        Row(staff.appointments, HER_WORK - SYSTEM, Scope("anna")),
        Row(staff.appointments, {"gia"}, Scope(agent=s.actors["gia"].id)),
        Row(Viewer.account.fget, PEOPLE),
        Row(Viewer.may, OWNER, Right.CONFIGURE, idle=ANYONE),
        Row(Viewer.require, DESK, Right.DECIDE, inert=True),
        Row(Viewer.booking, HER_WORK, Right.SEE, s.pending),
        Row(Viewer.booking, CLIENT | SYSTEM, Right.OWN, s.pending),
        Row(Viewer.among, HER_WORK, Right.SEE, [pending], idle=ANYONE | {AT_HOME}),
    ]


def regulars_actions(s):
    weekly = read_weekly_off("every thursday 10-12")[0]
    return [
        Row(series.carry_out, CLIENT | HER_WORK, SeriesWish(s.confirmed, count=2)),
        Row(series.carry_out, CLIENT | DESK, SeriesWish(s.weekly, start=NOON)),
        Row(series.carry_out, HER_WORK, SeriesWish(s.of_banned, count=1)),
        Row(series.carry_out, DESK | {"boris"}, SeriesWish(s.of_dina, count=1)),
        Row(series.carry_out, NOBODY, SeriesWish(s.unit, count=1)),
        Row(series.enter, HER_WORK, "haircut", NOON, "Yan", PHONE, "anna", count=2, weeks=1),
        Row(own_booking.cancel, CLIENT | SYSTEM, s.weekly, following=True),
        Row(review.cancel, DESK, s.weekly, Reason.UNAVAILABLE, following=True),
        Row(hold.introduce, PEOPLE, phone=PHONE, is_shared=True),
        Row(staff_booking.enter_for, DESK, s.client, "haircut", NOON),
        Row(staff_booking.pick_client, HER_WORK, s.walk_in, s.client),
        Row(staff_booking.pick_client, DESK, s.walk_in, s.dina),  # who is no client of Anna's
        Row(staff_booking.pick_client, DESK, s.of_dina, s.client),  # nor this one of Boris's
        Row(client_cards.merge, DESK, s.client, s.walk_in_client),
        Row(client_cards.add_note, HER_WORK, s.pending, "Likes tea"),
        Row(client_cards.add_note, DESK | {"boris"}, s.of_dina, "Likes tea"),
        Row(client_cards.add_note, NOBODY, s.held, "Likes tea"),
        Row(classes.check_in, HER_WORK, "yoga", AT_THE_DOOR),
        Row(classes.check_in, HER_WORK, "yoga", AT_THE_DOOR, s.at_the_door),
        Row(classes.check_in, HER_WORK, "yoga", AT_THE_DOOR, s.of_dina, inert=True),
        Row(classes.write_to_all, HER_WORK, "yoga", at("19:00"), "Bring a towel"),
        Row(classes.hand_over, DESK, "yoga", at("19:00"), "boris"),
        Row(time_off.block, HER_WORK, "anna", MORNING, weekly=weekly),
        Row(time_off.block, DESK, None, MORNING, weekly=weekly),
        Row(outreach.opt_out, PEOPLE, out=True),
        Row(outreach.invite_back, SYSTEM, [s.long_ago]),
        Row(outreach.write_to_clients, OWNER, "We have moved"),
    ]


def regulars_views(s):
    theirs, more = CLIENT | HER_WORK, SeriesWish(s.confirmed, count=2)
    return [
        Row(standing.of, theirs, s.weekly),
        Row(standing.is_ending, theirs, s.last_weekly),
        Row(standing.pattern, theirs, s.last_weekly),
        Row(standing.plan, theirs, more),
        Row(standing.plan, CLIENT | DESK, SeriesWish(s.weekly, start=NOON)),
        Row(standing.near_times, theirs, more, 0),
        Row(briefings.of_visit, HER_WORK, s.pending),
        Row(briefings.of_visit, DESK | {"boris"}, s.of_dina),
        Row(briefings.of_visit, NOBODY, s.held),
        Row(briefings.of_day, {"anna", "boris"}, DAY, idle=DESK),
        Row(briefings.of_day, {"anna"}, SATURDAY, idle=DIARY),
        Row(clients.matching, HER_WORK, s.walk_in, read_lookup("lind", "GB"), 5),
        Row(clients.matching, DESK, s.walk_in, read_lookup("dina", "GB"), 5, idle={"anna"}),
        Row(clients.matching, DESK, s.of_dina, read_lookup("vera", "GB"), 5, idle={"boris"}),
        Row(clients.everyone, DESK),
        Row(clients.sharing_a_phone, DESK, s.dina),
        Row(free.timetable, ANYONE, DAY, FRIDAY),
        Row(schedule.stand_ins_for, DESK, "yoga", at("19:00")),
        Row(audiences.count, OWNER, timedelta(days=1)),
        Row(audiences.due_for_recall, SYSTEM),
        Row(audiences.is_welcome, CLIENT | {"other"}, idle=PEOPLE),
        Row(audiences.is_welcome, CLIENT, s.last_weekly),
    ]


def of_money(s):
    order, amount = Order.of("booking", s.ours.number, s.unpaid, ""), Sum(2000, "GBP")
    plan = SeriesPlan(next(each for each in s.bookings if each.id == s.walk_in), None, [PlannedVisit(NOON, NOON)])
    return [
        Row(passes.order, WELCOME, "ten"),
        Row(passes.attach_receipt, CLIENT, s.order, RECEIPT),
        Row(passes.accept_payment, DESK, s.order),
        Row(passes.ask_another_receipt, DESK, s.order, ReceiptDoubt.AMOUNT),
        Row(passes.sell, DESK, s.client, "ten"),
        Row(passes.give, DESK, "ten", "Yan", PHONE, 3),
        Row(passes.extend, DESK, s.sold, DAY + timedelta(days=90)),
        Row(passes.cancel, DESK, s.sold),
        Row(passes.use, HER_WORK, s.over),
        Row(passes.return_credits, DESK, s.walk_in),
        Row(passes.warn_of_ends, SYSTEM, inert=True),
        Row(forgetting.finish, SYSTEM, s.client, inert=True),
        Row(payment.settle_spare, DESK, s.spare),
        Row(card_payments.ask_for_invoice, CLIENT | SYSTEM, s.unpaid),
        Row(card_payments.report_failed_invoice, SYSTEM, s.actors["client"].id, "Bad Request"),
        Row(card_payments.keep_charge, SYSTEM, Charge("tg-2", "ch-2", s.actors["client"].id, order.payload, amount)),
        Row(card_payments.apply_charge, SYSTEM, s.spare, inert=True),
        Row(setup.set_payment_token, OWNER, "1:TEST:abc"),
        Row(closing.set_sum, HER_WORK, s.long_ago, Decimal(40)),
        Row(closing.charge_for, HER_WORK, s.long_ago, "shave"),
        Row(closing.set_discount, HER_WORK, s.long_ago, Decimal(10), is_percent=True),
        Row(closing.reset, HER_WORK, s.long_ago),
        Row(length.resize, HER_WORK, s.walk_in, timedelta(minutes=45)),
        Row(money.own_passes, CLIENT, idle=PEOPLE),
        Row(money.own_pass, CLIENT, s.order),
        Row(money.in_hand, CLIENT, idle=PEOPLE),
        Row(money.own_payment, CLIENT, s.spare),
        Row(money.check_out, CLIENT | SYSTEM, order, amount, inert=True),
        Row(money.passes_of, DESK, s.client),
        Row(money.open_passes, DESK),
        Row(money.pass_file, DESK, s.sold),
        Row(money.receipts, DESK, s.order),
        Row(money.to_check, DESK),
        Row(money.paid_ahead, HER_WORK, s.begun, inert=True),
        Row(money.owed_back, DESK),
        Row(money.owed, DESK, s.spare),
        Row(standing.on_pass, HER_WORK, plan),
    ]


def of_calendars(s):
    hers = OWNER | {"anna"}
    return [
        Row(outside.connect, hers, "anna", "https://localhost/own.ics"),
        Row(outside.read_now, hers, "anna"),
        Row(outside.disconnect, hers, s.calendar),
        Row(outside.record_reading, SYSTEM, s.lease, Version("", "new"), Busy(frozenset({MORNING}), 0)),
        Row(outside.record_failure, SYSTEM, s.lease, Failure.DENIED),
        Row(outside_views.calendars, hers, "anna"),
        Row(outside_views.busy, HER_WORK, Span(NOON, NOON + timedelta(days=1)), idle={"boris"}),
        Row(outside_views.still_booked, HER_WORK, (s.pending,), idle={"boris"}),
    ]


PARTS = (visitors_actions, links, staffs_actions, owners_actions, systems_actions, visitors_views, staffs_views)
PARTS += (regulars_actions, regulars_views, of_money, of_calendars)


def table(scene):
    return [row for part in PARTS for row in part(scene)]
