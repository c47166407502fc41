"""The screens of `bot.chat.sales`: pure functions from values to text and buttons."""
