"""Lists every feature's handlers, and gives them to aiogram."""

from aiogram import Dispatcher

from bot.chat import start
from bot.chat.booking import browse, contact, details, hold, mine
from bot.chat.calendars import outside, subscribe
from bot.chat.clients import briefings, client_cards, merging, outreach, privacy, strays, talk
from bot.chat.conversation import Conversation
from bot.chat.moving_in import uploads
from bot.chat.online import city
from bot.chat.passes import buying, selling
from bot.chat.payments import cards, money, receipts
from bot.chat.review import closing, decide, more, staff_booking
from bot.chat.sales import deals, units
from bot.chat.schedule import classes, day, figures, picture, time_off
from bot.chat.series import planning
from bot.chat.settings import files, settings, sharing, token, wizard
from bot.chat.staffing import group, members
from bot.chat.waitlist import join, queue
from bot.chat.wishes import sentences, suiting
from bot.clock import Clock
from storage.db.database import Database

STAFF = [decide.routes, staff_booking.routes, time_off.routes, deals.routes, queue.routes, classes.routes]
VISITOR = [browse.routes, browse.shared, hold.routes, contact.routes, details.routes, mine.routes, join.routes]
MODULES = [
    *STAFF,
    money.routes,
    receipts.routes,
    cards.routes,
    buying.routes,
    selling.routes,
    closing.routes,
    token.routes,
    units.routes,
    wizard.routes,
    settings.routes,
    settings.in_groups,
    files.routes,
    uploads.routes,
    sharing.routes,
    members.routes,
    group.routes,
    group.in_groups,
    day.routes,
    picture.routes,
    more.routes,
    planning.routes,
    client_cards.routes,
    merging.routes,
    briefings.routes,
    outreach.routes,
    figures.routes,
    suiting.routes,
    suiting.shared,
    sentences.routes,
    talk.visitor,
    strays.routes,
    talk.staff,
    *VISITOR,
    city.routes,
    *privacy.ROUTES,
    outside.routes,
    subscribe.routes,
    subscribe.shared,
    start.routes,
]


def build_dispatcher(db: Database, clock: Clock, *, has_company: bool = False) -> Dispatcher:
    dispatcher = Dispatcher(disable_fsm=True)  # prompts are in the database
    conversation = Conversation(db, clock, MODULES, has_company=has_company)
    dispatcher.callback_query.register(conversation.on_tap)
    dispatcher.message.register(conversation.on_message)
    dispatcher.edited_message.register(conversation.on_message)
    dispatcher.my_chat_member.register(conversation.on_membership)
    dispatcher.chat_member.register(conversation.on_membership)
    return dispatcher
