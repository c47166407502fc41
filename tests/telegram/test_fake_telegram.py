"""The Bot API double behaves as Telegram does, seen through a real aiogram Bot."""

import asyncio
import json
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from aiogram import Bot
from aiogram import exceptions as errors
from aiogram.client.default import DefaultBotProperties
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.methods import SendMediaGroup, SendVideoNote
from aiogram.types import (
    BotCommand,
    BotCommandScopeChat,
    BufferedInputFile,
    ForceReply,
    InaccessibleMessage,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InputMediaAudio,
    InputMediaDocument,
    InputMediaPhoto,
    InputMediaVideo,
    KeyboardButton,
    ReplyKeyboardMarkup,
    ReplyKeyboardRemove,
    ReplyParameters,
)
from aiohttp import ClientResponseError, web
from aiohttp.test_utils import TestServer as LocalServer
from yarl import URL

from bot.fake_telegram import Answer, Button, Failure, Limit, Telegram
from bot.fake_telegram.webhook import is_loopback

GROUP = -1001234567890
ASK_CONTACT = ReplyKeyboardMarkup(keyboard=[[KeyboardButton(text="Share", request_contact=True)]])


def keyboard(**fields):
    return InlineKeyboardMarkup(inline_keyboard=[[InlineKeyboardButton(text="Go", **fields)]])


def connect(telegram, token=None):
    session = AiohttpSession(api=TelegramAPIServer.from_base(telegram.url))
    return Bot(token or telegram.token, session, DefaultBotProperties(parse_mode="HTML"))


async def take(bot):
    """Fetch and acknowledge all that is waiting."""
    updates = batch = await bot.get_updates()
    while batch:
        batch = await bot.get_updates(offset=batch[-1].update_id + 1)
        updates = updates + batch
    return updates


async def long_poll(telegram, bot):
    before = telegram.calls["getUpdates"]
    poll = asyncio.create_task(bot.get_updates(timeout=30))
    while telegram.calls["getUpdates"] == before:
        await bot.get_me()
    return poll


@asynccontextmanager
async def receiver(handler):
    app = web.Application()
    app.router.add_post("/hook", handler)
    async with LocalServer(app) as server:
        yield str(server.make_url(""))


@pytest.fixture
def moments():
    return [datetime(2027, 1, 11, 9, tzinfo=UTC)]


@pytest.fixture
async def telegram(moments):
    async with Telegram(now=lambda: moments[-1]) as telegram:
        yield telegram


@pytest.fixture
async def bot(telegram):
    async with connect(telegram) as bot:
        yield bot


@pytest.fixture
async def vera(telegram, bot):
    vera = telegram.user(1, "Vera")
    vera.say("/start")
    await take(bot)
    return vera


async def test_only_the_right_token_and_known_methods_work(telegram, bot):
    assert (await bot.get_me()).username == telegram.username
    with pytest.raises(errors.TelegramNotFound):
        await bot.send_dice(1)
    async with connect(telegram, "1:wrong") as stranger:
        with pytest.raises(errors.TelegramUnauthorizedError):
            await stranger.get_me()


async def test_an_update_is_served_until_a_higher_offset_acknowledges_it(telegram, bot):
    poll = await long_poll(telegram, bot)
    telegram.user(1, "Vera").say("🙂 /start")
    [update] = await poll
    assert update.message.entities[0].extract_from(update.message.text) == "/start"
    drained = asyncio.create_task(telegram.drained())
    assert [again.update_id for again in await bot.get_updates()] == [update.update_id]
    assert not drained.done()
    assert await bot.get_updates(offset=update.update_id + 1) == []
    await drained


async def test_allowed_updates_persist(bot, vera):
    await bot.get_updates(allowed_updates=["message"])
    await bot.get_updates()
    vera.block()
    assert await take(bot) == []


async def test_a_tap_is_lost_in_an_outage_that_a_message_survives(bot, vera, moments):
    await bot.send_message(1, "Pick")
    vera.press(vera.chat.messages[-1], "x")
    vera.say("Hello?")
    moments.append(moments[-1] + timedelta(minutes=3))
    assert [update.event_type for update in await take(bot)] == ["message"]


async def test_a_second_poller_ends_the_first(telegram, bot):
    poll = await long_poll(telegram, bot)
    await bot.get_updates()
    with pytest.raises(errors.TelegramConflictError, match="other getUpdates"):
        await poll


async def test_a_chat_shows_edits_in_place_and_remembers_every_text(telegram, bot, vera):
    changes = []
    telegram.on_change = changes.append
    markup = keyboard(callback_data="go", style="success")
    sent = await bot.send_message(
        1, '<a href="tg://user?id=1">A</a> &amp; <b>B</b>', reply_markup=markup, disable_notification=True
    )
    message = vera.chat.messages[-1]
    assert (message.text, message.silent, message.buttons) == ("A & B", True, [[Button("Go", "go", style="success")]])
    await bot.edit_message_text("C", chat_id=1, message_id=sent.message_id)
    with pytest.raises(errors.TelegramBadRequest, match="not modified"):
        await bot.edit_message_text("C", chat_id=1, message_id=sent.message_id)
    assert (message.text, message.buttons, vera.chat.shown, vera.chat.sent) == ("C", [], ["A & B", "C"], ["A & B"])
    assert changes == [vera.chat, vera.chat]
    vera.delete(message)
    with pytest.raises(errors.TelegramBadRequest, match="message to edit not found"):
        await bot.edit_message_text("D", chat_id=1, message_id=sent.message_id)
    with pytest.raises(errors.TelegramBadRequest, match="message to be replied not found"):
        await bot.send_message(1, "D", reply_parameters=ReplyParameters(message_id=sent.message_id))
    assert telegram.malformed == []


@pytest.mark.parametrize(
    ("text", "markup", "words"),
    [
        ("é<x>", None, 'Unsupported start tag "x" at byte offset 2'),
        ("1 < 2", None, 'Unsupported start tag ""'),
        ("<b>open", None, "Can't find end tag"),
        ("<b><i>x</b></i>", None, "Unmatched end tag"),
        ("x</b>", None, "Unexpected end tag"),
        ("<b> </b>", None, "message text is empty"),
        pytest.param("x" * 4097, None, "message is too long", id="long"),
        ("x", keyboard(callback_data="я" * 33), "BUTTON_DATA_INVALID"),
        ("x", keyboard(), "Text buttons are unallowed"),
        ("x", keyboard(callback_data="x", disabled={}), "BUTTON_TYPE_INVALID"),
        ("x", keyboard(url="nowhere"), "Wrong HTTP URL"),
        ("x", ASK_CONTACT, "private chats only"),
    ],
)
async def test_what_no_correct_bot_sends_is_refused_and_listed(telegram, bot, text, markup, words):
    group = telegram.group(GROUP)
    with pytest.raises(errors.TelegramBadRequest, match=words):
        await bot.send_message(GROUP, text, reply_markup=markup)
    assert (len(telegram.malformed), group.messages) == (1, [])


@pytest.mark.parametrize("markup", [ASK_CONTACT, ReplyKeyboardRemove(), ForceReply()])
async def test_a_message_with_other_than_an_inline_keyboard_cannot_be_edited(bot, vera, markup):
    await bot.send_message(1, "Phone?", reply_markup=ASK_CONTACT)
    sent = await bot.send_message(1, "Well?", reply_markup=markup)
    assert (vera.chat.reply_keyboard is None) == isinstance(markup, ReplyKeyboardRemove)
    with pytest.raises(errors.TelegramBadRequest, match="can't be edited"):
        await bot.edit_message_text("x", chat_id=1, message_id=sent.message_id)


async def test_a_tap_takes_one_answer_and_a_redelivery_keeps_its_id(telegram, bot, vera):
    await bot.send_message(1, "Pick", reply_markup=keyboard(callback_data="go"))
    message = vera.chat.messages[-1]
    telegram.push(vera.press(message, message.buttons[0][0]))
    vera.press(message, "forged", inaccessible=True)
    first, again, other = (update.callback_query for update in await take(bot))
    assert first.id == again.id != other.id
    assert isinstance(other.message, InaccessibleMessage)
    await bot.answer_callback_query(first.id, "Done", show_alert=True)
    with pytest.raises(errors.TelegramBadRequest, match="too old"):
        await bot.answer_callback_query(first.id)
    assert (telegram.answers, telegram.unanswered) == ({first.id: Answer("Done", alert=True)}, {other.id})


async def test_a_disabled_button_cannot_be_pressed(bot, vera):
    await bot.send_message(1, "Pick", reply_markup=keyboard(disabled={}))
    message = vera.chat.messages[-1]
    assert message.buttons[0][0].disabled
    with pytest.raises(ValueError, match="sends nothing"):
        vera.press(message, message.buttons[0][0])


async def test_the_bot_writes_only_where_it_is_welcome(telegram, bot, vera):
    vera.block()
    vera.add_bot(GROUP, "code")
    vera.remove_bot(GROUP)
    telegram.group(-5)
    await bot.leave_chat(-5)
    for chat_id, words in {1: "blocked", 2: "can't initiate", GROUP: "kicked", -5: "not a member", -6: "found"}.items():
        with pytest.raises(errors.TelegramAPIError, match=words):
            await bot.send_message(chat_id, "Hello")
    joined, started = (update.message for update in await take(bot) if update.message)
    assert (joined.new_chat_members[0].id, started.text) == (bot.id, f"/start@{telegram.username} code")
    vera.unblock()
    await bot.send_message(1, "Hello")


async def test_a_link_to_a_private_person_fails_the_whole_message(bot, vera):
    vera.private_links = True
    assert (await bot.get_chat(1)).has_private_forwards
    with pytest.raises(errors.TelegramBadRequest, match="PRIVACY_RESTRICTED"):
        await bot.send_message(1, "Card", reply_markup=keyboard(url="tg://user?id=1"))


async def test_privacy_mode_hides_the_groups_own_talk(telegram, bot, vera):
    group = telegram.group(GROUP)
    vera.say("/early", group)
    await bot.send_message(GROUP, "Why?", reply_markup=ForceReply())
    vera.say("Ill", reply_to=group.messages[-1], anonymous=True)
    for text in "Lunch?", "/today", "/today@other_bot":
        vera.say(text, group)
    vera.leave(group)
    reason, command, left = (update.message for update in await take(bot))
    assert (reason.reply_to_message.text, reason.from_user.id, reason.sender_chat.id) == ("Why?", 1087968824, GROUP)
    assert (command.text, left.left_chat_member.id) == ("/today", 1)
    assert (await bot.get_chat_member(GROUP, 1)).status == "left"
    group.bot_status = "administrator"
    vera.say("Dinner?", group)
    assert len(await take(bot)) == 1
    assert (await bot.get_chat_member(GROUP, bot.id)).can_delete_messages


async def test_only_a_forums_topics_take_a_thread_id(telegram, bot, vera):
    forum = telegram.group(GROUP, forum=True)
    vera.say("Cards here", forum, thread=7)
    assert (await bot.send_message(GROUP, "Card", message_thread_id=7)).is_topic_message
    with pytest.raises(errors.TelegramBadRequest, match="thread not found"):
        await bot.send_message(GROUP, "Card", message_thread_id=1)


async def test_an_upgraded_group_points_to_its_new_id(telegram, bot):
    telegram.group(-5)
    new_id = telegram.upgrade(-5)
    with pytest.raises(errors.TelegramMigrateToChat) as raised:
        await bot.send_message(-5, "Card")
    old, new = (update.message for update in await take(bot))
    assert raised.value.migrate_to_chat_id == old.migrate_to_chat_id == new.chat.id == new_id


async def test_files_go_both_ways_and_keep_their_type(bot, vera):
    vera.send_photo(b"receipt")
    vera.send_document("receipt.pdf", b"receipt", "application/pdf")
    vera.send_sticker()
    vera.share_contact("+442079460123")
    photo, document, sticker, contact = (update.message for update in await take(bot))
    assert (sticker.content_type, contact.contact.user_id) == ("sticker", 1)
    assert photo.photo[-1].file_unique_id == document.document.file_unique_id
    assert (await bot.download(document.document)).read() == b"receipt"
    await bot.send_photo(1, photo.photo[-1].file_id)
    with pytest.raises(errors.TelegramBadRequest, match="type Document as Photo"):
        await bot.send_photo(1, document.document.file_id)
    sent = await bot.send_document(1, BufferedInputFile(b"a,b", "day.csv"), caption="Day")
    await bot.edit_message_caption(chat_id=1, message_id=sent.message_id, caption="Monday")
    message = vera.chat.messages[-1]
    assert (message.text, message.file.name, message.file.data) == ("Monday", "day.csv", b"a,b")
    with pytest.raises(errors.TelegramBadRequest, match="no text in the message"):
        await bot.edit_message_text("x", chat_id=1, message_id=sent.message_id)


async def test_deleting_works_for_two_days(bot, vera, moments):
    first, second = await bot.send_message(1, "One"), await bot.send_message(1, "Two")
    await bot.delete_message(1, first.message_id)
    moments.append(moments[-1] + timedelta(hours=49))
    with pytest.raises(errors.TelegramBadRequest, match="can't be deleted"):
        await bot.delete_message(1, second.message_id)
    assert [message.text for message in vera.chat.messages] == ["/start", "Two"]


async def test_menus_are_kept_by_scope_and_language(telegram, bot, vera):
    menu = [BotCommand(command="my", description="Bookings")]
    await bot.set_my_commands(menu)
    await bot.set_my_commands(menu, BotCommandScopeChat(chat_id=1), "ru")
    await bot.delete_my_commands()
    assert telegram.commands == {("chat", 1, "ru"): {"my": "Bookings"}}


@pytest.mark.parametrize(
    ("failure", "error"),
    [
        (Failure.FLOOD, errors.TelegramRetryAfter),
        (Failure.BLOCKED, errors.TelegramForbiddenError),
        (Failure.DEACTIVATED, errors.TelegramForbiddenError),
        (Failure.KICKED, errors.TelegramForbiddenError),
        (Failure.NOT_A_MEMBER, errors.TelegramForbiddenError),
        (Failure.GROUP_DELETED, errors.TelegramForbiddenError),
        (Failure.CHAT_NOT_FOUND, errors.TelegramBadRequest),
        (Failure.BAD_REQUEST, errors.TelegramBadRequest),
        (Failure.SERVER_ERROR, errors.TelegramServerError),
        (Failure.BAD_GATEWAY, errors.ClientDecodeError),
        (Failure.DROP_BEFORE, errors.TelegramNetworkError),
        (Failure.DROP_AFTER, errors.TelegramNetworkError),
    ],
)
async def test_a_failure_happens_once_and_only_a_lost_answer_duplicates(telegram, bot, vera, failure, error):
    telegram.fail(failure)
    await bot.get_updates()
    with pytest.raises(error):
        await bot.send_message(1, "Hello")
    await bot.send_message(1, "Hello")
    assert len(vera.chat.sent) == (2 if failure is Failure.DROP_AFTER else 1)


async def test_a_lasting_failure_keeps_to_its_chat_until_healed(telegram, bot, vera):
    telegram.group(GROUP)
    telegram.fail(Failure.FLOOD, "sendMessage", chat=1, times=None, retry_after=7)
    for _ in range(2):
        with pytest.raises(errors.TelegramRetryAfter) as raised:
            await bot.send_message(1, "Hello")
        assert raised.value.retry_after == 7
        await bot.send_message(GROUP, "Hello")
    telegram.heal()
    await bot.send_message(1, "Hello")


async def test_a_stall_holds_one_chat_only(telegram, bot, vera):
    telegram.group(GROUP)
    with telegram.stall(1) as stall:
        slow = asyncio.create_task(bot.send_message(1, "Slow"))
        await stall.reached()
        await bot.send_message(GROUP, "Quick")
        assert vera.chat.sent == []
    await telegram.until(lambda: vera.chat.sent)
    await slow


async def test_a_webhook_ends_polling_and_is_retried_in_order(telegram, bot, vera):
    seen = []

    async def hook(request):
        seen.append(((await request.json())["message"]["text"], request.headers["X-Telegram-Bot-Api-Secret-Token"]))
        return web.Response(status=500 if len(seen) < 3 else 200)

    async with receiver(hook) as url:
        poll = await long_poll(telegram, bot)
        await bot.set_webhook(f"{url}/hook", secret_token="s")
        with pytest.raises(errors.TelegramConflictError, match="setWebhook"):
            await poll
        with pytest.raises(errors.TelegramConflictError, match="webhook is active"):
            await bot.get_updates()
        vera.say("one")
        vera.say("two")
        await telegram.drained()
        assert "500" in (await bot.get_webhook_info()).last_error_message
        await bot.delete_webhook()
    assert seen == [("one", "s")] * 3 + [("two", "s")]
    assert await bot.get_updates() == []


async def test_backends_share_the_deliveries(telegram, bot, vera):
    hosts = []

    async def hook(request):
        hosts.append(f"http://{request.host}")
        return web.Response()

    async with receiver(hook) as public, receiver(hook) as first, receiver(hook) as second:
        telegram.backends = [first, second]
        vera.say("one")
        vera.say("two")
        await bot.set_webhook(f"{public}/hook")
        await telegram.drained()
    assert hosts == [first, second]


def test_only_loopback_hosts_count_as_loopback():
    hosts = ["127.0.0.1", "::1", "localhost", "bot.example", "127.0.0.1.example", "192.0.2.1"]
    assert [host for host in hosts if is_loopback(URL.build(scheme="http", host=host))] == hosts[:3]


async def test_without_history_old_messages_are_forgotten_but_still_editable():
    async with Telegram(history=False) as telegram, connect(telegram) as bot:
        group = telegram.group(GROUP)
        for number in range(20):
            await bot.send_message(GROUP, f"Card {number}")
        await bot.edit_message_text("Approved", chat_id=GROUP, message_id=1)
        assert (len(group.messages), group.shown) == (8, [])


@pytest.mark.parametrize("kind", ["photo", "video", "document"])
async def test_a_persons_album_comes_page_by_page_with_one_caption(telegram, bot, vera, kind):
    group = telegram.group(GROUP)
    prompt = await bot.send_message(GROUP, "Pages?")
    sent = vera.send_album([b"1", b"2", b"3"], "Signed", group, prompt.message_id, kind)
    updates = await take(bot)
    assert [update.update_id for update in updates] == [update["update_id"] for update in sent]
    pages = [update.message for update in updates]
    assert [(page.content_type, page.caption) for page in pages] == [(kind, "Signed"), (kind, None), (kind, None)]
    assert {page.reply_to_message.message_id for page in pages} == {prompt.message_id}
    [album] = {page.media_group_id for page in pages}
    assert vera.send_album([b"1", b"2"])[0]["message"]["media_group_id"] != album


async def test_whatever_a_person_sends_can_be_a_reply(bot, vera):
    prompt = (await bot.send_message(1, "Well?")).message_id
    vera.send_voice(b"voice", reply_to=prompt)
    vera.send_video(b"video", "Look", reply_to=prompt)
    vera.send_video_note(b"note", reply_to=prompt)
    vera.send_location(51.5, -0.1, reply_to=prompt)
    vera.send_poll("Lunch?", reply_to=prompt)
    vera.send_sticker(reply_to=prompt)
    vera.share_contact("020 7946 0555", own=False, name="Kim", user_id=2, reply_to=prompt)
    got = [update.message for update in await take(bot)]
    kinds = ["voice", "video", "video_note", "location", "poll", "sticker", "contact"]
    assert [message.content_type for message in got] == kinds
    assert {message.reply_to_message.message_id for message in got} == {prompt}
    assert (await bot.download(got[0].voice)).read() == b"voice"
    assert (got[1].caption, got[-1].contact.user_id) == ("Look", 2)


async def test_an_edit_keeps_the_messages_id_and_date(bot, vera, moments):
    typed, photo = vera.say("/strat"), vera.send_photo(b"1", "Recipt")
    original, _ = await take(bot)
    moments.append(moments[0] + timedelta(minutes=1))
    vera.edit(typed, "Hello")
    vera.edit(vera.chat.find(photo["message"]["message_id"]), "Receipt")
    text, caption = [update.edited_message for update in await take(bot)]
    assert (text.message_id, text.date) == (original.message.message_id, moments[0])
    assert (text.text, text.entities, text.edit_date) == ("Hello", None, moments[1].timestamp())
    assert (caption.text, caption.caption) == (None, "Receipt")


async def test_an_edit_is_subject_to_privacy_mode_and_allowed_updates(telegram, bot, vera):
    group = telegram.group(GROUP)
    prompt = await bot.send_message(GROUP, "Why?")
    aside, answer = vera.say("Lunch?", group), vera.say("Il", group, prompt.message_id)
    await take(bot)
    vera.edit(aside, "Dinner?")
    vera.edit(answer, "Ill")
    assert [update.edited_message.text for update in await take(bot)] == ["Ill"]
    await bot.get_updates(allowed_updates=["message"])
    vera.edit(answer, "Away")
    assert await take(bot) == []


async def test_a_person_cannot_make_an_edit_that_no_app_offers(bot, vera):
    await bot.send_message(1, "Hello")
    for message, text, reason in [
        (vera.chat.messages[-1], "Bye", "author"),
        (vera.send_sticker(), "Bye", "no text"),
        (vera.send_location(0, 0), "Bye", "no text"),
        (vera.say("Same"), "Same", "new text"),
        (vera.say("Something"), " ", "new text"),
    ]:
        with pytest.raises(ValueError, match=reason):
            vera.edit(message, text)


@pytest.mark.parametrize("chat", [1, GROUP])
async def test_pins_and_timers_reach_the_bot_in_any_chat(telegram, bot, vera, chat):
    telegram.group(GROUP)
    said = vera.say("Door code 12", chat)
    await take(bot)
    vera.pin(said)
    vera.set_auto_delete(chat)
    pin, timer = [update.message for update in await take(bot)]
    assert (pin.text, pin.pinned_message.text) == (None, "Door code 12")
    assert (timer.chat.id, timer.content_type) == (chat, "message_auto_delete_timer_changed")


@pytest.mark.parametrize("kind", ["video", "voice", "audio", "video_note", "animation", "sticker"])
async def test_a_file_id_is_sent_again_only_as_its_own_type(bot, vera, kind):
    send = getattr(bot, f"send_{kind}")
    file_id = getattr(await send(1, BufferedInputFile(b"data", "file")), kind).file_id
    again = await send(1, file_id, reply_markup=keyboard(callback_data="go"))
    assert (getattr(again, kind).file_id, vera.chat.messages[-1].file.data) == (file_id, b"data")
    assert again.reply_markup
    with pytest.raises(errors.TelegramBadRequest, match=r"can't use file of type \w+ as Photo"):
        await bot.send_photo(1, file_id)


async def test_a_video_note_has_no_caption(bot, vera):
    upload = BufferedInputFile(b"data", "file")
    assert (await bot.send_voice(1, upload, caption="<b>Vera</b>")).caption == "Vera"
    note = await bot(SendVideoNote(chat_id=1, video_note=upload, caption="Vera"))
    assert note.caption is None
    with pytest.raises(errors.TelegramBadRequest, match="no caption"):
        await bot.edit_message_caption(chat_id=1, message_id=note.message_id, caption="Vera")


async def test_a_person_may_forbid_voice_notes(telegram, bot, vera):
    vera.refuses_voice = True
    with pytest.raises(errors.TelegramBadRequest, match="VOICE_MESSAGES_FORBIDDEN"):
        await bot.send_voice(1, BufferedInputFile(b"data", "file"))
    assert not telegram.malformed


async def test_the_bots_album_mixes_photos_and_videos_and_has_no_keyboard(bot, vera):
    video = vera.send_video(b"video")["message"]
    media = [
        InputMediaPhoto(media=BufferedInputFile(b"photo", "a.jpg"), caption="<b>Vera</b>"),
        InputMediaVideo(media=video["video"]["file_id"]),
    ]
    reply, markup = ReplyParameters(message_id=video["message_id"]), keyboard(callback_data="go")
    pages = await bot(SendMediaGroup(chat_id=1, media=media, reply_parameters=reply, reply_markup=markup))
    assert [(page.content_type, page.caption) for page in pages] == [("photo", "Vera"), ("video", None)]
    assert pages[0].media_group_id == pages[1].media_group_id is not None
    assert {(page.reply_to_message.message_id, page.reply_markup) for page in pages} == {(video["message_id"], None)}
    assert [message.file.data for message in vera.chat.messages[-2:]] == [b"photo", b"video"]


async def test_a_bad_album_is_refused_whole(bot, vera):
    upload = BufferedInputFile(b"data", "file")
    photo, document, audio = (kind(media=upload) for kind in (InputMediaPhoto, InputMediaDocument, InputMediaAudio))
    voice = vera.send_voice(b"voice")["message"]["voice"]["file_id"]
    for media, reason in [
        ([photo], "too few"),
        ([photo] * 11, "too many"),
        ([photo, document], "document can't be mixed"),
        ([audio, photo], "audio can't be mixed"),
        ([audio, InputMediaAudio(media=voice)], "type Voice as Audio"),
        ([photo, InputMediaPhoto(media=upload, caption="x" * 1025)], "caption is too long"),
    ]:
        with pytest.raises(errors.TelegramBadRequest, match=reason):
            await bot.send_media_group(1, media)
    assert vera.chat.sent == []
    assert len(await bot.send_media_group(1, [document] * 10)) == 10


async def test_a_poll_that_hastily_repeats_its_offset_gets_one_update(telegram, vera, monkeypatch):
    first, *_ = (vera.say(text)["update_id"] for text in "abc")
    sizes = []
    for second, offset in [(0, first), (0.3, first), (0.6, first), (1.2, first), (1.3, first + 1)]:
        with monkeypatch.context() as patch:
            patch.setattr(asyncio.get_running_loop(), "time", lambda second=second: 10**9 + second)
            sizes.append(len(await telegram.updates.poll(offset, 100, 0)))
    assert sizes == [3, 1, 1, 3, 2]


async def test_menus_have_a_flood_limit_of_their_own(telegram, bot, vera, moments):
    telegram.enforce(*Limit)
    menu = [BotCommand(command="my", description="Bookings")]
    for _ in range(20):
        await bot.set_my_commands(menu)
    moments.append(moments[-1] + timedelta(seconds=13))
    with pytest.raises(errors.TelegramRetryAfter) as raised:
        await bot.set_my_commands(menu, BotCommandScopeChat(chat_id=1))
    assert raised.value.retry_after == 1127
    await bot.send_message(1, "Hello")
    assert await bot.get_my_commands(BotCommandScopeChat(chat_id=1)) == []
    assert [command.command for command in await bot.get_my_commands()] == ["my"]
    moments.append(moments[-1] + timedelta(seconds=1127))
    assert await bot.set_my_commands(menu, BotCommandScopeChat(chat_id=1))


async def test_a_group_takes_twenty_edits_and_twenty_messages_a_minute(telegram, bot, vera, moments):
    telegram.enforce(Limit.GROUP_EDITS, Limit.GROUP_MESSAGES)
    group, other = telegram.group(GROUP), telegram.group(-5)
    for chat in GROUP, 1:
        for number in range(20):
            await (await bot.send_message(chat, "Card")).edit_text(f"Card {number}")
    for chat in 1, other.id:
        await (await bot.send_message(chat, "Card")).edit_text("Approved")
    moments.append(moments[-1] + timedelta(seconds=15))
    with pytest.raises(errors.TelegramRetryAfter, match="retry after 45"):
        await bot.edit_message_text("Approved", chat_id=GROUP, message_id=1)
    with pytest.raises(errors.TelegramRetryAfter, match="retry after 45"):
        await bot.send_message(GROUP, "Card")
    moments.append(moments[-1] + timedelta(seconds=45))
    await bot.edit_message_text("Approved", chat_id=GROUP, message_id=1)
    assert (len(group.sent), group.shown.count("Approved")) == (20, 1)


async def test_text_photos_and_documents_are_separate_rights(telegram, bot, vera):
    group, upload = telegram.group(GROUP), BufferedInputFile(b"data", "file")
    group.forbidden = {"photo"}
    with pytest.raises(errors.TelegramBadRequest, match="not enough rights to send photos to the chat"):
        await bot.send_photo(GROUP, upload)
    with pytest.raises(errors.TelegramBadRequest, match="send photos"):
        await bot.send_media_group(GROUP, [InputMediaVideo(media=upload), InputMediaPhoto(media=upload)])
    assert (group.messages, (await bot.get_chat(GROUP)).permissions.can_send_photos) == ([], False)
    await bot.send_document(GROUP, upload)
    vera.restrict_bot(group, "document")
    [update] = await take(bot)
    rights = update.my_chat_member.new_chat_member
    assert (rights.can_send_messages, rights.can_send_documents, rights.can_send_photos) == (True, False, False)
    with pytest.raises(errors.TelegramBadRequest, match="send documents"):
        await bot.send_document(GROUP, upload)
    await bot.send_message(GROUP, "Card")
    group.forbidden.add("text")
    with pytest.raises(errors.TelegramBadRequest, match="send text messages"):
        await bot.send_message(GROUP, "Card")
    vera.add_bot(group, admin=True)
    await bot.send_photo(GROUP, upload)
    assert telegram.malformed == []


async def test_some_characters_do_not_survive_sending(bot, vera):
    sent = await bot.send_message(1, "A\u030a\u2028<b>B\u202e</b>\r\nC\x07D&#8232;")
    assert sent.text == "AB\nC D"
    assert vera.say("A\u202eB")["message"]["text"] == "AB"
    with pytest.raises(errors.TelegramBadRequest, match="text is empty"):
        await bot.send_message(1, "\u202e")


async def test_a_rich_message_also_comes_inside_a_reply_and_a_pin(bot, vera):
    vera.send_rich("Hello", styles=2)
    [update] = await take(bot)
    assert (update.message.text, update.message.rich_message.blocks[0].text.text.text) == (None, "Hello")
    rich = vera.send_rich("Hello", styles=16)["message"]
    assert json.dumps(rich["rich_message"]).count('"type"') == 17
    reply, pin = vera.say("This", reply_to=rich["message_id"]), vera.pin({"message": rich})
    assert reply["message"]["reply_to_message"] == pin["message"]["pinned_message"] == rich


async def test_a_forward_of_an_unknown_kind_is_more_than_aiogram_can_read(bot, vera):
    vera.forward("Look")
    [update] = await take(bot)
    assert update.message.forward_origin.sender_user_name == "Someone"
    vera.forward("Look", origin="something_new")
    with pytest.raises(errors.ClientDecodeError):
        await bot.get_updates()


async def test_an_older_server_knows_neither_disabled_buttons_nor_newer_rights(telegram, bot, vera):
    telegram.older_server = True
    with pytest.raises(errors.TelegramBadRequest, match="Text buttons are unallowed"):
        await bot.send_message(1, "Pick", reply_markup=keyboard(disabled={}))
    promoted = vera.add_bot(GROUP, admin=True)["my_chat_member"]["new_chat_member"]
    assert (promoted["can_delete_messages"], "can_send_welcome_messages" in promoted) == (True, False)
    with pytest.raises(errors.ClientDecodeError):
        await bot.get_chat_member(GROUP, bot.id)


async def test_a_local_server_gives_a_path_and_serves_no_files(telegram, bot, vera, tmp_path):
    telegram.local_files = tmp_path
    file_id = vera.send_document("studio.toml", b"data")["message"]["document"]["file_id"]
    path = Path((await bot.get_file(file_id)).file_path)
    assert (path.is_relative_to(tmp_path), await asyncio.to_thread(path.read_bytes)) == (True, b"data")
    for asked in str(path), file_id:
        with pytest.raises(ClientResponseError, match="404"):
            await bot.download_file(asked)


async def test_a_topics_messages_quote_its_root_unless_they_quote_another(telegram, bot, vera):
    forum = telegram.group(GROUP, forum=True)
    vera.say("Lunch?", forum, thread=70)
    vera.say(f"/today@{telegram.username}", forum, thread=70)
    card = await bot.send_message(GROUP, "Card", message_thread_id=70)
    vera.say("Ill", forum, reply_to=card.message_id)
    command, reply = (update.message.reply_to_message for update in await take(bot))
    assert (command.message_id, command.content_type, reply.text) == (70, "forum_topic_created", "Card")
    assert card.reply_to_message.message_id == 70


async def test_descriptions_are_kept_by_language_and_have_limits(bot):
    await bot.set_my_description("Book here")
    await bot.set_my_short_description("Запись", "ru")
    assert [(await bot.get_my_description(code)).description for code in (None, "ru")] == ["Book here", ""]
    assert [(await bot.get_my_short_description(code)).short_description for code in (None, "ru")] == ["", "Запись"]
    with pytest.raises(errors.TelegramBadRequest, match="BOT_DESC_INVALID"):
        await bot.set_my_description("x" * 513)
    with pytest.raises(errors.TelegramBadRequest, match="BOT_SHARETEXT_INVALID"):
        await bot.set_my_short_description("x" * 121)


async def test_a_bare_command_is_lost_once_another_bot_has_posted(telegram, bot, vera):
    group = telegram.group(GROUP)
    await bot.send_message(GROUP, "Card")
    vera.say("/today", group)
    group.bot_posted_last = False
    vera.say("/off", group)
    vera.say(f"/new@{telegram.username}", group)
    assert [update.message.text for update in await take(bot)] == ["/today", f"/new@{telegram.username}"]
