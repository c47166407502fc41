"""Notices of the front desk."""

from bot.letters.draft import Writer
from core.notices import Topic

WRITERS: dict[Topic, Writer] = {}
