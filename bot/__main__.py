"""`python -m bot` is the same as `slotkeeper`."""

from bot.cli import main

main()
