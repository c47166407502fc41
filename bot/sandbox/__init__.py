"""A strict stand-in for Telegram's Bot API on loopback, with people who write to the bot and failures on demand."""

from bot.sandbox.chats import Chat, Message
from bot.sandbox.failures import Failure, Stall
from bot.sandbox.files import File
from bot.sandbox.keyboards import Button
from bot.sandbox.people import User
from bot.sandbox.telegram import Answer, Telegram

__all__ = ["Answer", "Button", "Chat", "Failure", "File", "Message", "Stall", "Telegram", "User"]
