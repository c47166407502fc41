"""What a visitor is told about their data: who gets it, and what erasing it does."""

import html

from bot.i18n import Html, Words, lines
from core.studio import Studio


def note(words: Words, studio: Studio) -> Html:
    """Goes with every request for a phone."""
    policy = Html(f'<a href="{html.escape(studio.privacy_url)}">{words("privacy-policy")}</a>')
    return lines(words("privacy-note", studio=studio.name), policy if studio.privacy_url else None)
