"""Events on their way to webhooks: signed, in order, at least once, and in nobody's way."""

import ast
import asyncio
import base64
import hmac
import json
import re
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.exports import publisher as publishing
from bot.exports.publisher import Publisher
from core.bookings.deals import Stage
from core.bookings.model import Reason
from core.bookings.steps import Step
from core.studio.mistakes import BadStudioFile
from core.studio.studio_file import read_document, read_file, write_file
from storage.actions import review, units
from storage.actions.action import transaction
from storage.actions.webhook_health import record_try
from storage.db.schema import open_database
from storage.exchange import webhooks
from tests.exchange.test_spreadsheets import bring
from tests.sales.test_units import booked, office
from tests.support.world import LOTUS, START, on_both

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "events.md").read_text("utf-8")
KEY = b"a signing key of thirty-two byte"
SECRET = "whsec_" + base64.b64encode(KEY).decode()


class Receiver:
    """Answers each event with the status that `answer` gives it, once `open` is set."""

    def __init__(self):
        self.requests, self.accepted = [], []
        self.answer = lambda event: 204
        self.open, self.reached = asyncio.Event(), asyncio.Event()
        self.open.set()

    async def handle(self, request):
        body = await request.read()
        self.requests.append((request.path, dict(request.headers), body))
        self.reached.set()
        await self.open.wait()
        status = self.answer(json.loads(body))
        if status == "endless":
            response = web.StreamResponse()
            await response.prepare(request)
            await response.write(b"x" * 1000)
            await asyncio.Event().wait()
        if status < 300:
            self.accepted.append(json.loads(body))
        return web.Response(status=status, headers={"Location": "/elsewhere"})

    def hook(self, path="/private-path?key=private-query"):
        return {"url": self.url + path, "secret": SECRET}

    def tries(self, kind):
        return sum(json.loads(body)["type"] == kind for _, _, body in self.requests)

    @property
    def types(self):
        return [event["type"] for event in self.accepted]


@asynccontextmanager
async def receiving():
    receiver, app = Receiver(), web.Application()
    app.router.add_route("*", "/{path:.*}", receiver.handle)
    async with TestServer(app) as receiver.server:
        receiver.url = str(receiver.server.make_url("")).rstrip("/")
        yield receiver
        receiver.open.set()


@pytest.fixture
async def receiver():
    async with receiving() as running:
        yield running


@pytest.fixture
async def studio(world, receiver):
    return await world.studio(webhooks=[receiver.hook()])


async def drain(publisher):
    while await publisher.start_due():
        await publisher.tasks.finish()


async def publish(world, patience=10, **later):
    """Move the clock, and let a fresh worker do all that is due."""
    world.clock.moment += timedelta(**later)
    await drain(Publisher(world.db, world.clock, patience))


async def told(studio):
    await studio.world.settle()
    return [text for text in studio.owner.private.sent if "webhook" in text]


async def test_the_log_is_delivered_signed_without_holds_or_anything_personal(world, studio, receiver):
    await (await studio.visitor("Idle")).tap("Haircut", "12:00")
    vera = await studio.confirmed("Vera")
    await vera.tap("Cancel", "Yes")
    await publish(world)

    assert receiver.types == ["booking.created", "booking.confirmed", "booking.cancelled"]
    assert receiver.accepted == [event.payload() for event in await studio.events() if "hold." not in event.type]
    for _, headers, body in receiver.requests:
        signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
        assert headers["webhook-signature"] == "v1," + base64.b64encode(hmac.digest(KEY, signed, "sha256")).decode()
        assert not [private for private in ("Vera", vera.phone[1:], str(vera.id)) if private.encode() in body]
    assert len({headers["webhook-id"] for _, headers, _ in receiver.requests}) == 3


async def test_the_running_bot_delivers_what_was_queued_before_a_crash(world, studio, receiver):
    await studio.confirmed()
    await world.restart()
    await world.advance(seconds=1)
    await until(lambda: len(receiver.accepted) == 2)
    assert receiver.types == ["booking.created", "booking.confirmed"]


async def test_an_event_that_is_rolled_back_or_is_another_studios_is_not_delivered(world, studio, receiver):
    await (await world.studio()).confirmed()
    with pytest.raises(ZeroDivisionError):  # noqa: PT012 - the failure has to happen inside the transaction
        async with transaction(studio.call()) as tx:
            await tx.log("time.blocked", None)
            raise ZeroDivisionError
    await publish(world)
    assert receiver.requests == []


async def test_a_refused_event_holds_back_its_own_booking_only_and_is_retried_within_five_seconds(
    world, studio, receiver
):
    await studio.confirmed("Vera", "10:00")
    await studio.confirmed("Yan", "11:00")
    vera, yan = (booking.id for booking in await studio.bookings())
    receiver.answer = lambda event: 500 if event["booking"] == vera else 200
    await publish(world)
    assert [event["booking"] for event in receiver.accepted] == [yan, yan]

    receiver.answer = lambda event: 200
    await publish(world, seconds=3)
    assert receiver.types == ["booking.created", "booking.confirmed"] * 2
    assert receiver.requests[0][1]["webhook-id"] == receiver.requests[3][1]["webhook-id"]
    assert await told(studio) == []


@on_both
async def test_imported_bookings_are_delivered_too(world, studio, receiver):
    await bring(studio, "date,time,service,name\n2027-01-14,10:00,Haircut,Vera\n2027-01-14,11:00,Haircut,Yan")
    await publish(world)
    assert receiver.types == ["booking.imported"] * 2


@on_both
async def test_a_deals_events_keep_their_order_across_its_bookings(world, receiver):
    studio = await office(world)
    studio.file["webhooks"] = [receiver.hook()]
    await studio.save()
    first = await booked(studio)
    await review.cancel(studio.call(), first.id, Reason.CLIENT_ASKED)
    await units.reserve(studio.call(), first.deal, "flats", "flat-14")
    await units.cancel_deal(studio.call(), first.deal)
    receiver.answer = lambda event: 503 if event["type"] == "booking.confirmed" else 200
    await publish(world)
    assert receiver.types == ["deal.opened", "booking.created"]
    receiver.answer = lambda event: 200
    await publish(world, seconds=3)
    assert receiver.accepted == [event.payload() for event in await studio.events()]


async def test_an_event_is_tried_for_three_days_with_one_log_line_and_the_owner_is_told(
    world, studio, receiver, caplog
):
    await studio.request()
    receiver.answer = lambda event: 500
    await publish(world)
    last_try = START
    for step in [*(2**n for n in range(1, 12)), *[3600] * 80]:
        tries = receiver.tries("booking.created")
        await publish(world, seconds=step)
        last_try = world.clock.now() if receiver.tries("booking.created") > tries else last_try
    assert timedelta(days=3) <= last_try - START < world.clock.now() - START

    down, losing = await told(studio)
    assert "it answers HTTP 500" in down
    assert "skip the oldest" in losing
    [line] = [record.getMessage() for record in caplog.records if record.name == "bot.exports.publisher"]
    assert receiver.url.removeprefix("http://") in line
    assert not re.search("private|whsec", line + down + losing)

    receiver.answer = lambda event: 200
    await publish(world, hours=1)
    assert receiver.types == ["booking.expired"]
    assert "taking updates again" in (await told(studio))[-1]


@pytest.mark.parametrize(
    ("fault", "words"), [("redirect", "HTTP 307"), ("silence", "in time"), ("gone", "reached"), ("no tls", "secure")]
)
async def test_each_kind_of_failure_is_named_and_no_redirect_is_followed(world, studio, receiver, fault, words):
    await studio.request()
    receiver.answer = lambda event: 307
    if fault == "silence":
        receiver.open.clear()
    elif fault == "gone":
        await receiver.server.close()
    elif fault == "no tls":
        receiver.url = receiver.url.replace("http", "https")
        studio.file["webhooks"] = [receiver.hook()]
        await studio.save()
    for _ in range(2):
        await publish(world, patience=0.05 if fault == "silence" else 10, minutes=1)
    [news] = await told(studio)
    assert words in news
    assert {path for path, _, _ in receiver.requests} <= {"/private-path"}


async def test_an_answer_with_no_end_is_not_read(world, studio, receiver):
    await studio.confirmed()
    receiver.answer = lambda event: "endless"
    await publish(world)
    await publish(world, minutes=1)
    assert [json.loads(body)["type"] for _, _, body in receiver.requests] == ["booking.created", "booking.confirmed"]


@on_both
async def test_silent_receivers_delay_neither_chat_nor_a_sound_one(world, receiver, monkeypatch):
    monkeypatch.setattr(publishing, "AT_ONCE", 2)
    async with receiving() as dead:
        studio = await world.studio(webhooks=[dead.hook("/1"), dead.hook("/2"), dead.hook("/3"), receiver.hook()])
        await studio.request("Vera")
        dead.answer = lambda event: 500
        await publish(world)
        dead.open.clear()
        dead.reached.clear()
        world.clock.moment += timedelta(seconds=3)
        publisher = Publisher(world.db, world.clock, timeout=60)
        running = asyncio.create_task(publisher.run())
        publisher.wake()
        await dead.reached.wait()

        assert "confirmed" in (await studio.confirmed("Yan", "11:00")).text
        publisher.wake()
        await until(lambda: len(receiver.accepted) == 3)
        running.cancel()
        await asyncio.wait([running])
        assert not publisher.tasks


@on_both
async def test_workers_share_the_queue_and_send_nothing_twice(world, studio, receiver):
    for name, time in [("Vera", "10:00"), ("Yan", "11:00"), ("Zoe", "12:00")]:
        await studio.confirmed(name, time)
    async with open_database(world.database_url) as other:
        await asyncio.gather(*(drain(Publisher(db, world.clock)) for db in (world.db, other, other)))
    assert receiver.accepted == [event.payload() for event in await studio.events() if "hold." not in event.type]


async def test_a_stalled_workers_event_passes_to_another_and_its_late_word_changes_nothing(world, studio, receiver):
    await studio.confirmed()
    [(number, _)] = await webhooks.waited_for(world.db, START)
    stalled = await webhooks.lease(world.db, number, START)
    await publish(world, seconds=14)
    assert receiver.requests == []
    await publish(world, seconds=1)
    assert receiver.types == ["booking.created", "booking.confirmed"]
    assert not await record_try(studio.call(), stalled, "timeout")


@on_both
async def test_a_corrected_address_gets_what_was_waiting_and_a_removed_one_nothing(world, studio, receiver):
    await studio.request()
    receiver.answer = lambda event: 404
    await publish(world)
    receiver.answer = lambda event: 200
    studio.file["webhooks"] = [receiver.hook("/right")]
    await studio.save()
    await publish(world)
    await studio.admin.tap("Approve")
    studio.file["webhooks"] = []
    await studio.save()
    await publish(world, hours=1)
    assert [path for path, _, _ in receiver.requests] == ["/private-path", "/right"]


async def test_webhooks_survive_an_export_and_an_import_that_leaves_them_out(world, receiver):
    hooks = [receiver.hook("/b"), receiver.hook("/a")]
    studio = await world.studio(webhooks=hooks)
    del studio.file["webhooks"]
    await studio.save()
    assert [hook.model_dump() for hook in read_file(write_file(await studio.load()).encode()).webhooks] == hooks


async def test_a_chat_neither_reveals_nor_changes_webhooks(world, studio, receiver):
    before, owner = (await studio.load()).webhooks, studio.owner.private
    await owner.say("/settings")
    await owner.tap("More", "file")
    text = owner.last.file.data.decode()
    assert not re.search("webhooks|whsec|private-path", text)
    line = f'webhooks = [{{ url = "{receiver.url}/theirs", secret = "{SECRET}" }}]\n'
    await owner.does(owner.user.send_document("studio.toml", (line + text.replace("Lotus", "Iris")).encode()))
    await owner.tap("Apply")
    after = await studio.load()
    assert (after.name, after.webhooks) == ("Iris Studio", before)


@pytest.mark.parametrize(
    ("hooks", "key", "message"),
    [
        ([{"url": "crm.example/hook"}], "webhooks[1].url", "mistake-webhook-url"),
        ([{"url": "ftp://crm.example"}], "webhooks[1].url", "mistake-webhook-url"),
        ([{"url": "https://crm.example:port/"}], "webhooks[1].url", "mistake-webhook-url"),
        ([{"url": "https://crm.example/a\nb"}], "webhooks[1].url", "mistake-webhook-url"),
        ([{"secret": "password"}], "webhooks[1].secret", "mistake-webhook-secret"),
        ([{"secret": "whsec_c2hvcnQ="}], "webhooks[1].secret", "mistake-webhook-secret"),
        ([{"secret": "whsec_" + "a" * 33}], "webhooks[1].secret", "mistake-webhook-secret"),
        ([{"secrets": SECRET}], "webhooks[1].secrets", "mistake-unknown-key"),
        ([{}, {}], "webhooks[2].url", "mistake-repeated"),
    ],
)
def test_a_bad_webhook_is_named_by_its_key(hooks, key, message):
    sound = {"url": "https://crm.example/hook", "secret": SECRET}
    with pytest.raises(BadStudioFile) as bad:
        read_document(LOTUS | {"id": "lotus", "webhooks": [sound | hook for hook in hooks]})
    assert [(mistake.key, mistake.message) for mistake in bad.value.mistakes] == [(key, message)]


def listed(heading):
    """The names in the first column of the manual's tables under a heading."""
    section = MANUAL.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return {
        name for cell in re.findall(r"^\| (.*?) \|", section, re.MULTILINE) for name in re.findall(r"`(.+?)`", cell)
    }


def test_the_manual_lists_exactly_the_types_that_the_code_logs():
    modules = [ast.parse(path.read_text("utf-8")) for path in (ROOT / "storage").rglob("*.py")]
    # A type is a dotted text in a coroutine that has a transaction, as only such a one can write to the log.
    coroutines = [node for module in modules for node in module.body if isinstance(node, ast.AsyncFunctionDef)]
    code = [line for node in coroutines if "Transaction" in ast.unparse(node.args) for line in node.body]
    code += [node for module in modules for node in module.body if getattr(node, "name", "") == "Transaction"]
    texts = {node.value for tree in code for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    logged = {text for text in texts if re.fullmatch(r"[a-z]+\.[a-z_]+", str(text))}
    closings = {f"deal.{stage}" for stage in (Stage.COMPLETED, Stage.CANCELLED)}
    assert listed("Types") == logged | closings | {step.value.event for step in Step}


async def test_the_manual_has_every_field_and_its_receiver_accepts_only_what_is_signed(world, studio, receiver):
    world.clock.moment = datetime.now(UTC)  # a signature is good for five minutes
    studio.file |= {"dates": None, "hours": {"mon-sun": "00:00-24:00"}}
    await studio.save()
    await studio.request(time=":00")
    await publish(world)
    _, headers, body = receiver.requests[0]
    example = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], example)
    event = example["read_event"](SECRET, body, headers)
    assert set(event) == listed("The event")
    assert set(event["data"]) == listed("A booking's data")
    assert example["read_event"](SECRET, body.replace(b"pending", b"confirmed"), headers) is None


async def until(condition):
    async with asyncio.timeout(10):
        while not condition():  # noqa: ASYNC110 - nothing signals it
            await asyncio.sleep(0.005)
