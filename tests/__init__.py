from bot.telegram.fast_import import load_aiogram

load_aiogram()  # as `slotkeeper run` does, so that every test runs on what users get
