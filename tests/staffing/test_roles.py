"""Every staff action, under every role and from another studio, in the group and in private."""

from dataclasses import dataclass, replace
from datetime import timedelta

import tomlkit

from bot.chat import memory, questions
from bot.chat.dispatcher import MODULES
from bot.chat.moving_in.screens.asking import stamp_of
from bot.chat.taps import (
    Filler,
    Pick,
    Tap,
    booking,
    calendars,
    clients,
    moving_in,
    passes,
    payments,
    review,
    sales,
    schedule,
    series,
    settings,
    waitlist,
    wishes,
)
from bot.chat.taps import staffing as members
from bot.i18n import Words
from core.access import SYSTEM
from core.bookings import stamps
from core.bookings.model import Reason
from core.chat.prompts import Prompt
from core.chat.talk import Media, MediaKind, Remark
from core.parsing.weekly_off import read_weekly_off
from core.schedule.series import SeriesWish
from core.studio.model import Role
from storage.actions import staffing
from storage.chat import prompts
from storage.schedule import series_plans
from tests.support.roles import AT_THE_DOOR, BUYER, FRIDAY, VISITOR, build, rehearsing
from tests.support.world import DAY, START, at

# Anna is the specialist whose work it is, and Boris her colleague. Gia is the agent whose deal it is, and Hal another.
OWNER = {"owner"}
DESK = OWNER | {"admin"}
HER_WORK, HER_DEAL = DESK | {"anna"}, DESK | {"gia"}
DIARY, SALES = HER_WORK | {"boris"}, HER_DEAL | {"hal"}
STAFF = DIARY | SALES
EVERYONE = STAFF | {"stranger", "client", "rival"}
AGENTS = {"gia", "hal"}

NEW_ROLES = {
    "owner": (Role.OWNER, None),
    "admin": (Role.ADMIN, None),
    "anna": (Role.SPECIALIST, "anna"),
    "boris": (Role.SPECIALIST, "boris"),
    "hal": (Role.AGENT, None),
    "stranger": None,
}
"""What an owner becomes between a question and their answer."""

VISITORS_TAPS = {
    calendars.AddToCalendar,
    clients.PassOn,
    clients.SendTo,
    clients.WriteBack,
    clients.Forget,
    clients.Stay,
    clients.OptOut,
}
VISITORS_TAPS |= {Filler, Pick, waitlist.Join, waitlist.Waiting, waitlist.Narrow, waitlist.Leave}
VISITORS_TAPS |= {wishes.Meant, wishes.WaitFor}
VISITORS_TAPS |= {payments.PayByCard, passes.Passes, passes.BuyPass, passes.PassReceipt}
VISITORS_COMMANDS = {"terms", "start", "my", "language", "forget", "help", "id"}
VISITORS_ANSWERS = {"city", "write-back", "signed", "wizard"}
REFUSALS = (
    "refusal-not_your_class",
    "refusal-not_allowed",
    "refusal-not_found",
    "access-requested",
    "old-button",
    "only-in-private",
)
POINTERS = ("data-in-private", "settings-in-private", "feeds-in-private")


@dataclass(frozen=True)
class Rule:
    act: object
    """A button, a command, or a function from a user and their chat to an update."""
    who: set
    where: tuple = ("group", "private")
    typed: object = None
    """The answer to the question that the act asks. As a pair, with who may give it, where that is fewer."""
    asked: object = None
    """The question on the message that is tapped."""
    silent: bool = False
    """Others need not be told no, as long as they get nothing."""


def private(act, who, **more):
    return Rule(act, who, ("private",), **more)


def affected(s, *times):
    """The stamp on a Yes that falls on the bookings at these times."""
    return stamps.of_affected(b for b in s.bookings.values() if b.starts_at in map(at, times))


def commands():
    return [
        *(Rule(name, DIARY) for name in ("/today 14 jan", "/new", "/off", "/requests", "/classes")),
        *(Rule(name, SALES) for name in ("/units", "/deals")),
        *(Rule(name, DESK) for name in ("/waitlist", "/refunds")),
        *(private(name, DESK) for name in ("/clients", "/clients ra", "/figures", "/export")),
        private("/calendar", STAFF),
        private("/settings", OWNER),
        Rule("/link", OWNER),
    ]


def cards(s, n):
    def end(which, how, reason=None):
        return review.End(
            studio=n, booking=which, how=how, reason=reason, seen=stamps.of_cancellation(s.bookings[which])
        )

    return [
        Rule(review.Requests(studio=n), DIARY),
        Rule(review.Card(studio=n, booking=s.pending), HER_WORK),
        Rule(review.Card(studio=n, booking=s.unit), DESK),
        Rule(review.Approve(studio=n, booking=s.pending), DESK),
        Rule(review.Approve(studio=n, booking=s.walk_in), set(), silent=True),  # too late, which shows the card
        Rule(end(s.pending, "reject"), DESK),
        Rule(end(s.pending, "reject", Reason.UNAVAILABLE), DESK),
        Rule(end(s.walk_in, "cancel", Reason.UNAVAILABLE), DESK),
        Rule(end(s.unit, "cancel", Reason.CLIENT_ASKED), HER_DEAL),
        Rule(end(s.walk_in, "cancel", Reason.OTHER), DESK, typed="No water"),
        Rule(review.Keep(studio=n, booking=s.cancel_asked), DESK),
        Rule(review.Reschedule(studio=n, booking=s.walk_in), DESK),
        Rule(review.Mark(studio=n, booking=s.begun, came=False), HER_WORK),
        Rule(review.More(studio=n, booking=s.pending), HER_WORK),
        Rule(review.ClientLink(studio=n, booking=s.walk_in), HER_WORK),
        Rule(review.Hide(studio=n, booking=s.over, hidden=True), DESK),
        Rule(review.Hide(studio=n, booking=s.over, hidden=True, sure=True), DESK),
    ]


def the_diary(s, n):
    day, anna, noon = DAY.toordinal(), s.code("anna"), int(at("12:00", FRIDAY).timestamp())
    haircut = booking.Choice(studio=n, service=s.code("haircut"), staff=True)
    session = {"studio": n, "service": s.code("yoga"), "start": int(at("19:00").timestamp())}
    morning = {"studio": n, "start": int(at("10:00").timestamp()), "end": int(at("12:00").timestamp())}
    return [
        Rule(schedule.Day(studio=n, day=day), DIARY),
        Rule(schedule.Picture(studio=n, day=day), DIARY),
        Rule(review.New(studio=n), DIARY),
        Rule(haircut.then(booking.Times), DIARY),
        Rule(haircut.then(booking.Times, move=s.walk_in), DESK),
        Rule(haircut.then(booking.Calendar, day=day, move=s.walk_in), DESK),
        Rule(haircut.then(wishes.Suiting), DIARY),
        Rule(wishes.WhichService(studio=n, staff=True), DIARY),
        Rule(haircut.then(booking.Specialists), DIARY),
        Rule(haircut.then(booking.Additions), DIARY),
        Rule(haircut.then(review.Enter, who=anna, start=noon), HER_WORK, silent=True),
        Rule(haircut.then(review.Enter, start=morning["start"]), set(), silent=True),  # a clash, which is named
        Rule(haircut.then(review.Enter, start=noon, move=s.walk_in), DESK),
        Rule(haircut.then(review.TypeTime, day=FRIDAY.toordinal()), DIARY),
        Rule(haircut.then(review.TypeTime, day=FRIDAY.toordinal(), move=s.walk_in), DESK, typed=("12:10", DESK)),
        Rule(review.NameClient(studio=n, booking=s.walk_in), HER_WORK, typed="Yan"),
        Rule(schedule.TimeOff(studio=n), DIARY),
        Rule(schedule.Whose(studio=n), DIARY),
        Rule(schedule.When(studio=n, who=anna, typing=True), HER_WORK, typed="14 jan"),
        Rule(schedule.Block(**morning, who=anna), HER_WORK),
        Rule(schedule.Block(**morning, who=anna, sure=True, rescue=True, seen=affected(s, "10:00", "11:00")), HER_WORK),
        Rule(schedule.Block(**morning, who=0, sure=True, seen=affected(s, "10:00", "11:00")), DESK),
        Rule(schedule.Unblock(studio=n, off=s.off), HER_WORK),
        Rule(schedule.Stranded(studio=n), DIARY),
        Rule(schedule.Stranded(studio=n, sure=True, seen=affected(s, "16:00")), HER_WORK, silent=True),
        Rule(schedule.Tally(studio=n, rescue=s.rescue), DIARY),
        Rule(waitlist.Queue(studio=n), DESK),
        Rule(waitlist.MakeOffer(studio=n, entry=s.entry), DESK),
        Rule(waitlist.Offers(studio=n), DESK),
        Rule(schedule.Sessions(studio=n), DIARY),
        Rule(schedule.Roster(**session), HER_WORK),
        Rule(schedule.CancelSession(**session, sure=True, seen=affected(s, "19:00")), DESK),
        private(calendars.Feeds(studio=n), STAFF),
        private(calendars.OpenFeed(studio=n, resource=anna), HER_WORK),
        private(calendars.RevokeFeed(studio=n, feed=s.feed), OWNER, silent=True),
        private(calendars.Outside(studio=n), OWNER | {"anna", "boris"}),
        private(calendars.Outside(studio=n, resource=anna), OWNER | {"anna"}, typed="https://localhost/own"),
        private(calendars.Outside(studio=n, resource=anna, read=True), OWNER | {"anna"}),
        private(calendars.Disconnect(studio=n, calendar=s.calendar), OWNER | {"anna"}),
        private(calendars.Disconnect(studio=n, calendar=s.calendar, sure=True), OWNER | {"anna"}),
    ]


def of_clients(s, n):
    vera, question = {"studio": n, "client": s.client}, s.ours.admin.find("Answer")[0]

    def answer(user, chat):
        copy = replace(question, id=chat.next_id(), chat_id=chat.id)
        copy.markup = {"inline_keyboard": [[{"text": "Answer", "callback_data": clients.Answer(**vera).pack()}]]}
        chat.add(copy)
        return user.say("Yes", chat, reply_to=copy)

    return [
        private(clients.FindClient(studio=n), DESK, typed="ra"),
        private(clients.ClientCard(**vera), DESK),
        private(clients.Note(**vera), DESK, typed="Likes tea"),
        private(clients.Note(**vera, erase=True), DESK),
        private(clients.Ban(**vera, banned=True), DESK),
        private(clients.Erase(**vera), DESK),
        private(clients.Erase(**vera, newest=s.pending), DESK),
        private(f"/start {s.ours.id}__c{s.client}", DESK, silent=True),
        private(f"/start {s.ours.id}__f", DESK, silent=True),
        private(schedule.Figures(studio=n, period="week", day=DAY.toordinal()), DESK),
        Rule(clients.Answer(**vera), DESK, typed="Yes"),
        Rule(clients.WriteTo(**vera), DESK),
        Rule(answer, DESK),
    ]


def of_series(s, n):
    """These buttons are a client's too, but only on a booking of her own."""
    more = series.Planning(studio=n, booking=s.walk_in, count=2)
    rest = series.Planning(studio=n, booking=s.standing, start=int(at("12:00", FRIDAY).timestamp()))
    near = int(at("11:00", DAY + timedelta(weeks=1)).timestamp())
    seen = stamps.of_cancellation(s.bookings[s.standing])
    cancel = review.End(studio=n, booking=s.standing, how="cancel", seen=seen)
    return [
        Rule(series.Repeat(studio=n, booking=s.walk_in), HER_WORK, typed="3"),
        Rule(more.then(series.Plan), HER_WORK, typed="4"),
        Rule(more.then(series.Plan, seen=s.more.stamp), HER_WORK),
        Rule(more.then(series.Instead, place=0), HER_WORK),
        Rule(more.then(series.Instead, place=0, at=near), HER_WORK),
        Rule(rest.then(series.Plan), DESK),
        Rule(rest.then(series.Plan, seen=s.rest.stamp), DESK),
        Rule(rest.then(series.Instead, place=0), DESK),
        Rule(cancel, DESK),
        Rule(cancel.but(following=True, reason=Reason.UNAVAILABLE), DESK),
        Rule(cancel.but(following=True, reason=Reason.OTHER), DESK, typed="No water"),
    ]


def of_regulars(s, n):
    vera, visit = {"studio": n, "client": s.client}, {"studio": n, "booking": s.pending}
    haircut = booking.Choice(studio=n, service=s.code("haircut"), staff=True)
    noon, friday = int(at("12:00", FRIDAY).timestamp()), FRIDAY.toordinal()
    return [
        Rule(review.BookFor(**vera), DESK),
        Rule(review.New(**vera), DESK),
        Rule(haircut.then(booking.Times, client=s.client), DESK),
        Rule(haircut.then(review.Enter, start=noon, client=s.client), DESK),
        Rule(haircut.then(review.TypeTime, day=friday, client=s.client), DESK, typed=("12:10", DESK)),
        Rule(review.PickClient(**vera, booking=s.walk_in), HER_WORK),
        private(clients.Merge(**vera), DESK, typed="ra"),
        private(clients.Merge(**vera, other=s.walk_in_client), DESK),
        private(clients.Merge(**vera, other=s.walk_in_client, sure=True), DESK),
        private(f"/start {s.ours.id}__m{s.client}", DESK, silent=True),
        private(clients.Brief(**visit), HER_WORK),
        private(clients.AddNote(**visit), HER_WORK, typed="Likes tea"),
        private(clients.Mail(studio=n), OWNER),
        private(clients.Mail(studio=n, months=0), OWNER, typed="We have moved"),
        private(
            clients.Mail(studio=n, months=0, sure=True), OWNER, asked=questions.Mailing(studio=n, months=0, text="Hi")
        ),
    ]


def of_classes(s, n):
    session = {"studio": n, "service": s.code("yoga"), "start": int(at("19:00").timestamp())}
    door = session | {"start": int(AT_THE_DOOR.timestamp())}
    now = int(START.timestamp())
    weekly = schedule.Block(studio=n, start=now, end=now + 60, who=s.code("anna"), weekly=True)
    hours = questions.WeeklyBlock(studio=n, off=read_weekly_off("every thursday 10-12")[0])
    return [
        Rule(schedule.CheckIn(**door), HER_WORK),
        Rule(schedule.CheckIn(**door, booking=s.at_the_door), HER_WORK),
        Rule(schedule.CheckIn(**session, booking=s.begun, came=False), HER_WORK),
        Rule(schedule.AddToClass(**session), HER_WORK, typed="Yan"),
        Rule(schedule.WriteToClass(**session), HER_WORK, typed="Bring a towel"),
        Rule(schedule.HandOver(**session), DESK),
        Rule(schedule.HandOver(**session, who=s.code("boris")), DESK),
        Rule(schedule.When(studio=n, who=s.code("anna"), typing=True), HER_WORK, typed="every thursday 10-12"),
        Rule(weekly, HER_WORK, asked=hours),
        Rule(weekly.but(sure=True, seen=affected(s, "10:00", "11:00")), HER_WORK, asked=hours),
    ]


def of_payments(s, n):
    paid, sent = (
        {"studio": n, "booking": s.receipt},
        questions.WhichFile(studio=n, remarks=[Remark(1, files=(Media(MediaKind.PHOTO, "cash", "cash"),))]),
    )

    def attach(user, chat):
        if chat.private and user is s.cast["client"].user:  # whose photo is the receipt for her own order
            return user.say("/id")
        return user.send_photo(b"cash", chat=chat, reply_to=s.card if chat is s.ours.group else None)

    return [
        Rule(attach, DESK, ("group",), silent=True),
        Rule(payments.FileFor(**paid, kind="receipt"), DESK, asked=sent),
        Rule(payments.FileFor(**paid, kind="contract"), DESK, asked=sent),
        Rule(payments.Paid(**paid), DESK),
        Rule(payments.Doubt(**paid, why="amount"), DESK),
        Rule(payments.Doubt(**paid, why="other"), DESK, typed="Wrong account"),
        Rule(payments.Documents(**paid), DESK),
        Rule(payments.Refunds(studio=n), DESK),
        Rule(payments.Settle(studio=n, booking=s.refund), DESK),
        Rule(payments.Rebook(studio=n, booking=s.paid_late), DESK),
    ]


def of_money(s, n):
    sold, order = ({"studio": n, "pass_id": each} for each in (s.sold, s.order))
    over, covered = ({"studio": n, "booking": each} for each in (s.over, s.walk_in))
    return [
        private(passes.SellPass(studio=n, client=s.client), DESK),
        Rule(passes.OpenPass(**sold), DESK),
        Rule(passes.PassPaid(**order), DESK),
        Rule(passes.PassDoubt(**order, why="amount"), DESK),
        Rule(passes.PassFiles(**order), DESK),
        Rule(passes.ExtendPass(**sold, until=DAY.toordinal() + 90), DESK),
        Rule(passes.CancelPass(**sold, sure=True), DESK),
        Rule(passes.UsePass(**over, use=True), HER_WORK),
        Rule(passes.UsePass(**covered, use=False), DESK),
        Rule(payments.OpenOwed(studio=n, payment=s.spare), DESK),
        Rule(payments.SettleOwed(studio=n, payment=s.spare, how="settled"), DESK),
        private(payments.PaymentToken(studio=n), OWNER, typed="1:TEST:abc"),
        Rule(review.OtherSum(**over), HER_WORK, typed="40"),
        Rule(review.AgreedSum(**over), HER_WORK),
        Rule(review.OtherService(**over, service=s.code("shave")), HER_WORK),
        Rule(review.Discount(**over, percent=10), HER_WORK),
        Rule(review.Discount(**over, typed=True), HER_WORK, typed="5%"),
        Rule(review.Resize(**covered, minutes=45), HER_WORK),
    ]


def deals(s, n):
    flats = booking.Choice(studio=n, service=s.code("flats"), program=s.code("free"), staff=True)
    unit, free = {"studio": n, "booking": s.unit}, s.code("flat-2")
    return [
        Rule(sales.Units(studio=n), SALES),
        Rule(flats.then(sales.Board), SALES),
        Rule(flats.then(sales.FindUnit), SALES, typed="flat"),
        Rule(flats.then(sales.TakeUnit, who=free), SALES),
        Rule(flats.then(sales.TakeUnit, who=free, deal=s.idle_deal), HER_DEAL),
        Rule(flats.then(sales.NewDeal, who=free), SALES, typed="Yan"),
        Rule(sales.Deals(studio=n), SALES),
        Rule(sales.OpenDeal(studio=n, deal=s.deal), HER_DEAL),
        Rule(
            sales.DropReservation(
                **unit, deal=s.deal, reason=Reason.CLIENT_ASKED, seen=stamps.of_cancellation(s.bookings[s.unit])
            ),
            HER_DEAL,
        ),
        Rule(sales.DropReservation(**unit, deal=s.deal, reason=Reason.OTHER), HER_DEAL, typed="No loan"),
        Rule(sales.Extend(**unit, seen=0), DESK),
        Rule(sales.Complete(**unit, sure=True), DESK),
        Rule(sales.CloseDeal(studio=n, deal=s.deal, how="cancel", sure=True), DESK),
    ]


def of_settings(s, n):
    shave, hal = {"studio": n, "section": "service", "item": s.code("shave")}, s.cast["hal"].id

    def send_file(user, chat):
        return user.send_document("studio.toml", b'name = "Mine"', chat=chat)

    renamed, about = s.catalog | {"name": "Mine"}, settings.OpenPage(studio=n, section="studio")
    change = questions.PendingChange(studio=n, page=about, field="name", document=renamed, base=stamps.stamp(s.catalog))
    previewed = questions.StudioFile(studio=n, text=tomlkit.dumps(renamed))
    diary = questions.SentFile(studio=n, file_id="diary", name="diary.csv")
    buttons = [
        settings.Settings(studio=n),
        members.Group(studio=n, unlink=True),
        settings.Links(studio=n),
        settings.Share(studio=n),
        members.Staff(studio=n),
        members.Invitations(studio=n),
        members.Roles(studio=n, person=hal),
        members.GiveRole(studio=n, role=Role.OWNER),
        members.GiveRole(studio=n, role=Role.OWNER, person=hal),
        members.Admit(studio=n, person=s.cast["stranger"].id),
        members.Revoke(studio=n, person=hal, sure=True),
        settings.OpenPage(**shave),
        settings.Remove(**shave, sure=True),
    ]
    return [
        *(private(button, OWNER) for button in buttons),
        private(settings.Edit(**shave, field="name"), OWNER, typed="Trim"),
        private(settings.Add(studio=n, section="room"), OWNER, typed="Hall"),
        private(settings.Items(studio=n, section="unit"), OWNER, typed="flat"),
        private(settings.File(studio=n, do="get"), OWNER, typed=send_file, silent=True),
        private(settings.Agree(studio=n), OWNER, asked=change),
        private(settings.AgreeToFile(studio=n), OWNER, asked=previewed),
        private(moving_in.MoveIn(studio=n, do="columns", on=stamp_of(diary)), DESK, asked=diary),
        private(settings.Studios(studio=n), OWNER, silent=True),
        private(settings.Wizard(studio=n), OWNER, silent=True),
        Rule(members.LinkHere(studio=n), OWNER, silent=True),
    ]


def table(scene, number):
    parts = (
        cards,
        the_diary,
        of_clients,
        of_series,
        of_regulars,
        of_classes,
        of_payments,
        of_money,
        deals,
        of_settings,
    )
    return [*commands(), *(rule for part in parts for rule in part(scene, number))]


def update_for(act, user, chat, reply_to=None):
    if isinstance(act, Tap):
        return user.press(chat.messages[0], act.pack())
    if callable(act):
        return act(user, chat)
    name, space, rest = act.partition(" ")
    addressed = f"{name}@{user.telegram.username}{space}{rest}" if act.startswith("/") else act
    return user.say(addressed, chat, reply_to=reply_to)


class Judge:
    def __init__(self, scene):
        words = Words("en")
        self.scene, self.faults = scene, []
        self.noes = {words.label(key) for key in REFUSALS}
        self.noes |= {words.label(key, bot=scene.world.telegram.username) for key in POINTERS}

    def check(self, rule, role, place, outcome, *, who=None, firmly=True):
        allowed = role in (who or rule.who) and place in rule.where and not (role in AGENTS and place == "group")
        refused, faults = outcome.words in self.noes, []
        if allowed and (refused or outcome.reply.alert):
            faults.append("was refused")
        if not allowed and outcome.changed:
            faults.append("changed the studio")
        if not allowed and not refused and firmly and not rule.silent:
            faults.append("was not refused")
        may_see = role in STAFF and place in rule.where and not refused
        sees_visits = may_see and (role in HER_WORK or (allowed and place == "group"))  # where all read the cards
        sees_buyers = may_see and role in HER_DEAL and not (role in AGENTS and place == "group")
        secrets = [*(() if sees_visits else (VISITOR[0], *self.scene.phones)), *(() if sees_buyers else BUYER)]
        faults += [f"was shown {secret}" for secret in secrets if secret in outcome.shown]
        self.faults += [f"{role} in {place} {fault}: {rule.act!r} -> {outcome.words[:80]!r}" for fault in faults]


async def try_as_everyone(scene, stage, judge, rule):
    for role in sorted(EVERYONE):
        user = scene.cast[role].user
        for place, chat in (("group", scene.ours.group), ("private", user.chat)):
            if rule.asked:
                async with scene.world.db.writing() as tx:
                    where = {"chat": chat.id, "message": chat.messages[0].id, "person": user.id}
                    await prompts.add(tx, Prompt(**where, asked=rule.asked.stored(), asked_at=START))
            outcome = await stage.attempt(update_for(rule.act, user, chat), prepared=bool(rule.asked))
            at_home = role == "rival" and isinstance(rule.act, str)  # a command may mean their own studio
            judge.check(rule, role, place, outcome, firmly=not at_home)


async def try_with_our_ids(scene, stage, judge, rule):
    """The other studio's owner, on their own buttons."""
    user = scene.cast["rival"].user
    for place, chat in (("group", scene.theirs.group), ("private", user.chat)):
        judge.check(rule, "rival", place, await stage.attempt(update_for(rule.act, user, chat)), firmly=False)


async def try_after_demotion(scene, stage, judge, rule):
    """Returns the step of the question."""
    otto, call = scene.cast["otto"].user, scene.ours.call()
    typed, who = rule.typed if isinstance(rule.typed, tuple) else (rule.typed, rule.who)
    for place in rule.where:
        chat = scene.ours.group if place == "group" else otto.chat
        for role, new in NEW_ROLES.items():
            reply = await stage.feed(update_for(rule.act, otto, chat))
            prompt = replace(scene.card, id=chat.next_id(), chat_id=chat.id, buttons=[])
            prompt.text = reply.screens[-1].text.plain()
            chat.add(prompt)
            await memory.note_reply(scene.world.db, reply.screens[-1], max(reply.prompts.values()), prompt.id)
            await (staffing.grant(call, otto.id, *new) if new else staffing.revoke(call, otto.id))
            outcome = await stage.attempt(update_for(typed, otto, chat, prompt), prepared=True)
            judge.check(replace(rule, act=(rule.act, typed)), role, place, outcome, who=who)
    return reply.screens[-1].question.kind


async def test_everyone_does_what_their_role_allows_and_sees_nothing_else(world):
    scene = await build(world)
    wishes = SeriesWish(scene.walk_in, count=2), SeriesWish(scene.standing, start=at("12:00", FRIDAY))
    studio = await scene.ours.load()
    scene.more, scene.rest = [await series_plans.plan(world.db, studio, SYSTEM, START, wish) for wish in wishes]
    rules, judge, steps = table(scene, scene.ours.number), Judge(scene), set()
    async with rehearsing(scene) as stage:
        for rule in rules:
            await try_as_everyone(scene, stage, judge, rule)
            if rule.typed:
                steps.add(await try_after_demotion(scene, stage, judge, rule))
        for rule in table(scene, scene.theirs.number):
            await try_with_our_ids(scene, stage, judge, rule)
    assert not judge.faults, "\n".join(judge.faults)

    visitors = {kind for kind in Tap.kinds.values() if kind.__module__ == booking.__name__}
    assert set(Tap.kinds.values()) - visitors - VISITORS_TAPS - {series.Planning} <= {type(rule.act) for rule in rules}
    tried = {rule.act.split()[0][1:] for rule in rules if isinstance(rule.act, str)}
    assert {name for module in MODULES for name in module.commands} - VISITORS_COMMANDS <= tried
    theirs = {question.kind for m in MODULES for question, on in m.answers.items() if ".booking." not in on.__module__}
    assert theirs - VISITORS_ANSWERS <= steps
