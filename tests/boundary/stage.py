"""The scene of the roles with no bot running, and a way to call any action or view there as anyone."""

import inspect
from dataclasses import dataclass, replace
from datetime import timedelta

from core.access import ANONYMOUS_ADMIN, SYSTEM, Account
from core.bookings.documents import BookingDocument
from core.bookings.model import Reason
from core.chat.talk import Remark
from core.errors import Refusal
from core.exchange.feeds import Scope
from core.schedule.series import SeriesWish
from core.studio.model import Role
from core.studio.studio_file import read_document
from storage.actions import (
    client_cards,
    feeds,
    hold,
    new_studio,
    payment,
    review,
    series,
    setup,
    staff_booking,
    staffing,
    sweep,
    talk,
    units,
    waitlist,
)
from storage.actions.action import Call
from storage.exchange import webhooks
from storage.studio import studios
from storage.views.viewer import Viewer
from tests.support.roles import FRIDAY, build
from tests.support.world import START, World, at

SATURDAY = FRIDAY + timedelta(days=1)
NOTE, BORIS_NOTE, QUESTION = "Owes us a tenner", "Afraid of razors", "Any allergies?"
CONTRACT, RECEIPT = (BookingDocument("terms", "terms", False),), (BookingDocument("slip", "slip", True),)
AT_HOME = "rival at home"
"""The owner of another studio, who calls their own studio with our ids."""


async def set_scene(path):
    async with World(f"sqlite:///{path}") as world:
        scene = await build(world)
        scene.path, ours = path, scene.ours
        ours.file["dates"] |= {str(SATURDAY + timedelta(weeks=weeks)): "10:00-20:00" for weeks in range(5)}
        ours.file["rules"]["max_active"] = 9
        ours.file["services"]["haircut"]["questions"] = [QUESTION]
        ours.file["services"]["trim"] = {"name": "Trim", "duration": "1h", "needs": [["anna", "boris"]]}
        ours.file["services"]["haircut"]["recall"] = "2d"
        await ours.save()
        await world.kill()
        people = scene.cast | {"other": world.person("Carl Dunn"), "banned": world.person("Bart Ames")}
        del people["otto"]
        names = {"client": "Vera Lind", "other": "Carl Dunn", "banned": "Bart Ames"}
        scene.actors = {role: Account(person.id, names.get(role, role.title())) for role, person in people.items()}
        scene.actors |= {AT_HOME: scene.actors["rival"], "anonymous": Account(ANONYMOUS_ADMIN), "system": SYSTEM}
        await _add_clients(scene, people)
        await _add_regulars(scene, people)
        await _add_links(scene)
        await _add_delivery(scene)
        scene.studio, scene.bookings = await ours.load(), await ours.bookings()
    return scene


async def _add_clients(scene, people):
    """The client gets a booking in each state. Another client goes to Boris, and a third is banned."""
    desk = scene.ours.call()
    client, other, banned, gia = (scene.ours.call(scene.actors[role]) for role in ("client", "other", "banned", "gia"))

    async def approved(call, service, time):
        held = await hold.hold(call, service, at(time, SATURDAY))
        return await review.approve(desk, (await hold.request(call, held.id)).id)

    await hold.introduce(other, phone=people["other"].phone)
    await hold.introduce(banned, phone=people["banned"].phone)
    scene.confirmed = (await approved(client, "haircut", "10:00")).id
    scene.unpaid = (await approved(client, "colour", "11:00")).id
    await payment.attach_contract(desk, scene.unpaid, CONTRACT)
    scene.lapsed = (
        await hold.hold(replace(client, now=START - timedelta(hours=1)), "colour", at("12:00", SATURDAY))
    ).id
    scene.held = (await hold.hold(client, "yoga", at("19:00"))).id
    scene.own_entry = await waitlist.join(client, "shave", FRIDAY)
    offer = await waitlist.offer(desk, await waitlist.join(other, "shave", FRIDAY))
    scene.offer, scene.offered_to = offer.id, offer.client
    scene.of_other = (await approved(other, "haircut", "14:00")).id
    await talk.ask(other, [Remark(1, "Is there parking?")])
    scene.with_boris = (await hold.request(other, (await hold.hold(other, "trim", at("10:00"), "boris")).id)).id
    bart = await approved(banned, "haircut", "13:00")
    scene.of_banned, scene.held_by_banned = bart.id, (await hold.hold(banned, "haircut", at("15:00", SATURDAY))).id
    await client_cards.set_banned(desk, bart.client, banned=True)
    await client_cards.set_note(desk, scene.client, NOTE)
    scene.sale = await units.open_deal(gia, "Bianca D", None)
    sold = await review.approve(desk, (await units.reserve(gia, scene.sale, "flats", "flat-3", "free")).id)
    await units.complete(desk, sold.id)
    scene.rejected = (await hold.request(other, (await hold.hold(other, "colour", at("16:00", SATURDAY))).id)).id
    await review.reject(desk, scene.rejected, Reason.UNAVAILABLE)


async def _add_regulars(scene, people):
    """The client has a series, and the other asks for one. Dina, on his phone, goes only to Boris. Lea stays away."""
    desk, other = scene.ours.call(), scene.ours.call(scene.actors["other"])
    weekly = await staff_booking.enter_for(desk, scene.client, "haircut", at("13:00", FRIDAY))
    scene.weekly, scene.last_weekly = weekly.id, (await series.carry_out(desk, SeriesWish(weekly.id, count=1))).id
    await series.carry_out(other, SeriesWish(scene.of_other, weeks=2, count=2))
    dina = await staff_booking.enter(desk, "shave", at("12:00"), "Dina Dunn", people["other"].phone)
    scene.dina, scene.of_dina = dina.client, dina.id
    await client_cards.set_note(desk, dina.client, BORIS_NOTE)

    async def enter_on_telegram(name, service, start):
        person = scene.world.person(name)
        await hold.introduce(scene.ours.call(Account(person.id, name)), phone=person.phone, is_shared=True)
        return await staff_booking.enter(desk, service, start, name, person.phone)

    await enter_on_telegram("Mae Ito", "yoga", at("19:00"))
    scene.long_ago = (await enter_on_telegram("Lea Fox", "haircut", START - timedelta(days=3))).id
    await sweep.sweep(desk)


async def _add_links(scene):
    db, owner = scene.world.db, scene.ours.call(scene.actors["owner"])
    scene.token = (await feeds.open_feed(owner, Scope())).token
    scene.staff_code = await staffing.invite_member(owner, Role.AGENT, None)
    scene.chat_code = await staffing.invite_chat(owner)
    scene.booking_code = await client_cards.invite_client(owner, scene.walk_in)
    scene.studio_code = await setup.invite_owner(db, SYSTEM, START)
    await new_studio.begin(db, scene.actors["stranger"], START, await setup.invite_owner(db, SYSTEM, START))
    await new_studio.keep_answers(db, scene.actors["stranger"], {"name": "Eve's"})


async def _add_delivery(scene):
    """Nothing is sent to this receiver: the bot has stopped."""
    ours, db = scene.ours, scene.world.db
    file = ours.file | {"webhooks": [{"url": f"{scene.world.telegram.url}/hook", "secret": "whsec_" + "A" * 32}]}
    await setup.import_studio(db, SYSTEM, START, read_document(file))
    await review.mark(ours.call(), scene.over, came=False)
    ((receiver, _),) = await webhooks.waited_for(db, START)
    scene.delivery = await webhooks.lease(db, receiver, START)


@dataclass
class Outcome:
    result: object = None
    refusal: Refusal | None = None
    wrote: bool = False
    """Anything at all was committed."""
    changed: bool = False
    """Any row of our studio."""
    copied: str = ""
    """The other studio's rows, if its owner wrote anything there."""

    @property
    def shown(self):
        """All that the caller gets."""
        got = self.refusal.details if self.refusal else self.result
        return f"{getattr(got, '__dict__', got)!r}{self.copied}"


class Stage:
    def __init__(self, scene, db, tape):
        self.scene, self.db, self.tape = scene, db, tape
        self._rows = tape.rows(scene.ours.number)

    def call(self, role, key=None):
        studio = self.scene.theirs if role == AT_HOME else self.scene.ours
        return Call(self.db, studio.number, START, self.scene.actors[role], key)

    async def viewer(self, role):
        call = self.call(role)
        return Viewer(self.db, await studios.load(self.db, call.studio), call.by, START)

    async def run(self, role, function, args=(), kwargs=None, key=None):
        """Call an action or a view, and keep what it does."""
        call, leading = self.call(role, key), []
        for name in context_of(function):
            if name in ("viewer", "self"):
                leading.append(await self.viewer(role))
            else:
                context = {"tx": call, "call": call, "db": self.db, "account": call.by, "by": call.by, "now": START}
                leading.append(context[name])
        result = function(*leading, *args, **kwargs or {})
        result = await result if inspect.isawaitable(result) else result
        return [each async for each in result] if inspect.isasyncgen(result) else result

    async def attempt(self, role, function, args=(), kwargs=None):
        """Call an action or a view, and take back what it does."""
        outcome, version = Outcome(), self.tape.version()
        try:
            outcome.result = await self.run(role, function, args, kwargs)
        except Refusal as refusal:
            outcome.refusal = refusal
        if self.tape.version() != version:
            outcome.wrote, outcome.changed = True, self.tape.rows(self.scene.ours.number) != self._rows
            if role == AT_HOME:
                outcome.copied = str(self.tape.rows(self.scene.theirs.number))
            self.tape.rewind()
        return outcome


def context_of(function):
    """The leading parameters that say who calls, where and when."""
    parameters = inspect.signature(function).parameters
    return [name for name in parameters if name in ("tx", "call", "viewer", "self", "db", "account", "by", "now")]
