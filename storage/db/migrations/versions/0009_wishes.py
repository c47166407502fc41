"""Lets an entry on the waitlist wait for the times that its client wrote."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("entries", sa.Column("wish", sa.Text()))
