"""Lets an entry on the waitlist wait for one of its service's lengths."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("entries", sa.Column("length", sa.Text()))
