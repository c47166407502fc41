"""A handler reads what was sent, calls an action or a query, and returns the screens to show."""

from aiogram import Dispatcher

from bot.conversation import Conversation
from bot.handlers import chats, general, owner, staff, visitor
from bot.routes import build_router

MODULES = [*staff.ROUTES, *owner.ROUTES, *visitor.ROUTES, chats.routes, general.routes]


def build_dispatcher(conversation: Conversation) -> Dispatcher:
    dispatcher = Dispatcher(disable_fsm=True)  # dialogs live in the database
    for observer in (dispatcher.callback_query, dispatcher.message, dispatcher.my_chat_member):
        observer.outer_middleware(conversation)
    dispatcher.my_chat_member.register(chats.on_membership)
    dispatcher.include_router(build_router(MODULES))
    return dispatcher
