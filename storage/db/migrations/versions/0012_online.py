"""Adds what online visits need: a client's own time zone, and what the code in a booking's link is made from."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("people", sa.Column("timezone", sa.Text()))
    op.add_column("entries", sa.Column("timezone", sa.Text()))
    op.add_column("bookings", sa.Column("link_seed", sa.BigInteger()))
    op.add_column("studios", sa.Column("link_key", sa.Text(), nullable=False, server_default=""))
    connection = op.get_bind()
    for number in connection.execute(sa.text("SELECT number FROM studios")).scalars().all():
        values = {"key": secrets.token_hex(16), "number": number}
        connection.execute(sa.text("UPDATE studios SET link_key = :key WHERE number = :number"), values)
