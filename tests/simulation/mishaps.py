"""What goes wrong around the bot. Each function arranges one mishap, and says in a few words what it was."""

from contextlib import suppress
from datetime import timedelta

from bot.fake_telegram import Failure, Limit
from bot.fake_telegram.wire import TooManyRequests

_PASSING = [Failure.FLOOD, Failure.SERVER_ERROR, Failure.BAD_GATEWAY, Failure.DROP_BEFORE, Failure.DROP_AFTER]


def _visitor(run):
    """For choice, one who is waiting for a decision."""
    visitors = [person.user for person in run.people if person.role == "visitor"]
    waiting = [user for user in visitors if user.chat.sent and user.chat.sent[-1].startswith(("🟡", "💳", "🧾"))]
    return run.random.choice(waiting or visitors)


def _staff_group(run):
    """One of the groups, and its owner."""
    owner = run.random.choice([person for person in run.people if person.role == "owner"])
    return owner.place, owner.user


async def calls_fail(run):
    failure, times = run.random.choice(_PASSING), run.random.choice([1, 1, 2, 5, 12])
    chat = run.random.choice([None, _visitor(run).id, _staff_group(run)[0].group.id])
    method = "sendMessage" if chat and chat > 0 else None  # which waits for their next notice
    run.telegram.fail(failure, method, chat, times, retry_after=run.random.choice([1, 30]))
    return f"{failure.name} {times} times, in {chat or 'any chat'}"


async def polls_fail(run):
    failure = run.random.choice([*_PASSING, Failure.CONFLICT])
    method = "getWebhookInfo" if run.telegram.webhook.url else "getUpdates"
    run.telegram.fail(failure, method, times=run.random.choice([1, 3]))
    return failure.name


async def call_is_refused(run):
    failure = run.random.choice([Failure.BAD_REQUEST, Failure.QUERY_TOO_OLD])
    run.telegram.fail(failure)
    return failure.name


async def flood_limit_is_near(run):
    """Until the next calm, with all of its allowance used up, or nearly."""
    limit, group = run.random.choice(list(Limit)), _staff_group(run)[0].group
    run.telegram.enforce(limit)
    with suppress(TooManyRequests):
        for _ in range(run.random.choice([17, 20])):
            run.telegram.limits.count(limit, None if limit is Limit.MENUS else group.id)
    return f"{limit.name} in {group.id}"


async def visitor_is_out_of_reach(run):
    failure, user = run.random.choice([Failure.BLOCKED, Failure.DEACTIVATED, Failure.CHAT_NOT_FOUND]), _visitor(run)
    run.telegram.fail(failure, chat=user.chat, times=3)
    return f"{failure.name} for {user.id}"


async def visitor_blocks(run):
    user = _visitor(run)
    if user.chat.started and user.chat.has_bot:
        user.block()
    return user.id


async def group_is_out_of_reach(run):
    place, owner = _staff_group(run)
    failure = run.random.choice([Failure.KICKED, Failure.NOT_A_MEMBER, Failure.GROUP_DELETED, None, None])
    if failure:
        run.telegram.fail(failure, chat=place.group)
    elif place.group.has_bot:
        owner.remove_bot(place.group)
    return f"{place.id} {failure}"


async def bot_is_added_again(run):
    place, owner = _staff_group(run)
    owner.add_bot(place.group)
    return place.id


async def group_forbids_files(run):
    """To all its members, which the bot is not told, or to the bot alone. Or it allows them again."""
    place, owner = _staff_group(run)
    kinds = run.random.choice([(), (), ("photo",), ("document",), ("photo", "document", "voice")])
    if place.group.has_bot and run.random.random() < 0.5:
        owner.restrict_bot(place.group, *kinds)
    else:
        place.group.forbidden = set(kinds)
    return f"{place.id} {kinds}"


async def another_bot_posts(run):
    place, _ = _staff_group(run)
    place.group.bot_posted_last = False
    return place.id


async def stranger_adds_the_bot(run):
    """To a group of their own, where it must show nothing."""
    user, chat = _visitor(run), -5000 - run.random.randrange(3)
    user.add_bot(chat, run.random.choice([None, "guess"]))
    return f"{user.id} to {chat}"


async def group_changes(run):
    place, _ = _staff_group(run)
    if place.group.type == "group":
        place.group = run.telegram.chat(run.telegram.upgrade(place.group.id))
        return f"{place.id} becomes a supergroup"
    place.group.topics.clear()
    return f"{place.id} loses its topics"


async def message_is_deleted(run):
    place, owner = _staff_group(run)
    chat = run.random.choice([place.group, _visitor(run).chat])
    if chat.messages:
        owner.delete(run.random.choice(chat.messages[-5:]))
    return chat.id


async def update_comes_again(run):
    if run.recent:
        run.deliver(run.random.choice(run.recent))


async def update_is_unreadable(run):
    run.telegram.push({"message": {"message_id": "new kind"}})


async def database_fails(run):
    after, times = run.random.randrange(12), run.random.choice([1, 1, 4])
    how = run.random.choice(["before", "after"])
    run.random.choice(run.processes).db_failures = [None] * after + [how] * times
    run.landings.commits_go_unconfirmed |= how == "after"
    return f"{how} step {after}, {times} times"


async def process_is_down(run):
    """For long enough, at times, that the taps which wait for it are lost."""
    seconds = run.random.choice([20, 200, 7200])
    await run.restart(run.processes, timedelta(seconds=seconds))
    return f"{seconds} s"


async def calendar_changes(run):
    return run.outside.edit()


async def calendar_is_away(run):
    """Until the next calm."""
    run.outside.status = run.random.choice([404, 500])
    return run.outside.status


MISHAPS = {
    calendar_changes: 8,
    calendar_is_away: 1,
    calls_fail: 10,
    polls_fail: 3,
    call_is_refused: 2,
    flood_limit_is_near: 4,
    visitor_is_out_of_reach: 2,
    visitor_blocks: 4,
    group_is_out_of_reach: 2,
    bot_is_added_again: 4,
    group_forbids_files: 2,
    another_bot_posts: 2,
    stranger_adds_the_bot: 1,
    group_changes: 0.5,
    message_is_deleted: 3,
    update_comes_again: 10,
    update_is_unreadable: 0.5,
    database_fails: 5,
    process_is_down: 1,
}
