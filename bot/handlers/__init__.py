"""A handler reads what was sent, calls an action or a query, and returns the screens to show."""

from aiogram import Dispatcher

from bot.handlers import calendar, chats, desk, general, owner, payment, records
from bot.handlers.staff import classes, deals, entry, queue, review, time_off
from bot.handlers.visitor import bookings, browse, contact, details, hold, units, waitlist
from bot.incoming.conversation import Conversation
from bot.routes import build_router

STAFF = [review.routes, entry.routes, time_off.routes, deals.routes, queue.routes, classes.routes]
VISITOR = [browse.routes, browse.shared, hold.routes, contact.routes, details.routes, bookings.routes, waitlist.routes]
MODULES = [
    *STAFF,
    payment.routes,
    units.routes,
    *owner.ROUTES,
    *desk.ROUTES,  # a reply to a client's question must not be taken for a phone
    *VISITOR,
    *records.ROUTES,
    calendar.routes,
    calendar.shared,
    chats.routes,
    general.routes,
]


def build_dispatcher(conversation: Conversation) -> Dispatcher:
    dispatcher = Dispatcher(disable_fsm=True)  # dialogs live in the database
    for observer in (dispatcher.callback_query, dispatcher.message, dispatcher.my_chat_member):
        observer.outer_middleware(conversation)
    dispatcher.my_chat_member.register(chats.on_membership)
    dispatcher.include_router(build_router(MODULES))
    return dispatcher
