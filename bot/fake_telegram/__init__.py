"""A strict stand-in for Telegram's Bot API on loopback, with people who write to the bot and failures on demand."""

from bot.fake_telegram.chats import Chat, Message
from bot.fake_telegram.failures import Failure, Stall
from bot.fake_telegram.files import File
from bot.fake_telegram.keyboards import Button
from bot.fake_telegram.limits import Limit
from bot.fake_telegram.people import User
from bot.fake_telegram.state import Answer
from bot.fake_telegram.telegram import Telegram

__all__ = ["Answer", "Button", "Chat", "Failure", "File", "Limit", "Message", "Stall", "Telegram", "User"]
