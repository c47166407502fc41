"""The screens of `bot.chat.staffing`: pure functions from values to text and buttons."""
