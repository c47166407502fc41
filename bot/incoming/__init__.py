"""An update's way in: from Telegram, through the intake, to its handler."""
