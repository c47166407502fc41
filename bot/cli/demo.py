"""The command that serves the browser demo."""

import typer

commands = typer.Typer()
