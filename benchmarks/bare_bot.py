"""The yardstick: the least that an aiogram bot can do about a tap. It answers, and edits in 24 buttons."""

import asyncio
import os
from itertools import count

from aiogram import Bot, Dispatcher
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.methods import AnswerCallbackQuery, EditMessageText, GetUpdates, Response
from aiogram.types import CallbackQuery, InlineKeyboardButton, InlineKeyboardMarkup, Message

dispatcher = Dispatcher(disable_fsm=True)
taps = count()
# Kept alive as in `bot.chat.messenger`. Left out, this bot would be slower, and flatter ours.
ANSWER_CLASSES = [Response[method.__returning__] for method in (AnswerCallbackQuery, EditMessageText, GetUpdates)]


def keyboard() -> InlineKeyboardMarkup:
    rows = [
        [InlineKeyboardButton(text=f"{9 + row}:{15 * n:02}", callback_data=f"time:{row}:{n}") for n in range(4)]
        for row in range(6)
    ]
    return InlineKeyboardMarkup(inline_keyboard=rows)


@dispatcher.message()
async def greet(message: Message) -> None:
    await message.answer("Hello", reply_markup=keyboard())


@dispatcher.callback_query()
async def edit(query: CallbackQuery) -> None:
    assert isinstance(query.message, Message)
    await query.message.edit_text(f"Tap {next(taps)}", reply_markup=keyboard())
    await query.answer()


if __name__ == "__main__":
    api = TelegramAPIServer.from_base(os.environ["TELEGRAM_API_URL"])
    asyncio.run(dispatcher.start_polling(Bot(os.environ["BOT_TOKEN"], AiohttpSession(api=api))))
