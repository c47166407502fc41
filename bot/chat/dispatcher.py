"""A handler reads what was sent, calls an action or a view, and returns the screens to show."""

from aiogram import Dispatcher

from bot.chat import start
from bot.chat.booking import browse, contact, details, hold, mine
from bot.chat.calendars import subscribe
from bot.chat.clients import client_cards, privacy, questions
from bot.chat.middleware import Conversation
from bot.chat.payments import receipts
from bot.chat.review import decide, more, staff_booking
from bot.chat.routes import build_router
from bot.chat.sales import deals, units
from bot.chat.schedule import classes, day, figures, picture, time_off
from bot.chat.settings import files, settings, sharing, wizard
from bot.chat.staffing import group, members, membership
from bot.chat.waitlist import join, queue

STAFF = [decide.routes, staff_booking.routes, time_off.routes, deals.routes, queue.routes, classes.routes]
VISITOR = [browse.routes, browse.shared, hold.routes, contact.routes, details.routes, mine.routes, join.routes]
MODULES = [
    *STAFF,
    receipts.routes,
    units.routes,
    wizard.routes,
    settings.routes,
    settings.in_groups,
    files.routes,
    sharing.routes,
    members.routes,
    group.routes,
    group.in_groups,
    day.routes,
    picture.routes,
    more.routes,
    client_cards.routes,
    figures.routes,
    questions.visitor,
    questions.staff,  # a reply to a client's question must not be taken for a phone
    *VISITOR,
    *privacy.ROUTES,
    subscribe.routes,
    subscribe.shared,
    membership.routes,
    start.routes,
]


def build_dispatcher(conversation: Conversation) -> Dispatcher:
    dispatcher = Dispatcher(disable_fsm=True)  # dialogs live in the database
    for observer in (dispatcher.callback_query, dispatcher.message, dispatcher.my_chat_member):
        observer.outer_middleware(conversation)
    dispatcher.my_chat_member.register(membership.on_membership)
    dispatcher.include_router(build_router(MODULES))
    return dispatcher
