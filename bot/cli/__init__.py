"""The `slotkeeper` command. Only the commands that talk to Telegram load aiogram, so the others start fast."""

import typer

from bot.cli import backups, bookings, clients, demo, doctor, serve, spreadsheets, studios

app = typer.Typer(
    help="A self-hosted Telegram booking bot.", no_args_is_help=True, add_completion=False, rich_markup_mode=None
)
for module in (serve, demo, studios, bookings, clients, spreadsheets, backups, doctor):
    app.add_typer(module.commands)


def main() -> None:
    app(prog_name="slotkeeper")
