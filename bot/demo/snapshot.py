"""A stage's database and chats at one moment, from which any number of other stages can go on."""

import sqlite3
from contextlib import closing
from copy import deepcopy
from datetime import datetime
from pathlib import Path

from bot.fake_telegram import Telegram


class Snapshot:
    def __init__(self, database: Path, telegram: Telegram) -> None:
        """The bot must have nothing left to do."""
        self.moment: datetime = telegram.now()
        with closing(sqlite3.connect(database)) as connection:  # since the newest commits are in a side file
            self._database = connection.serialize()
        self._users = [(user.id, user.first_name, user.language, user.last_name) for user in telegram.users.values()]
        self._held = deepcopy((telegram.chats, telegram.files, telegram.commands, telegram.malformed))

    def restore(self, database: Path, telegram: Telegram) -> None:
        """Into a new file, and a Telegram that has nobody in it yet."""
        database.write_bytes(self._database)
        telegram.chats, telegram.files, telegram.commands, telegram.malformed = deepcopy(self._held)
        for user in self._users:
            telegram.user(*user)
