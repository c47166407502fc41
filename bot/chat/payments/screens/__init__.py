"""The screens of `bot.chat.payments`: pure functions from values to text and buttons."""
