"""TODO: one line on what belongs here."""
