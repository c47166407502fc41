"""The screens of `bot.chat.settings`: pure functions from values to text and buttons."""
