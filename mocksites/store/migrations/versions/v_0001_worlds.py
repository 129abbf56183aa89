"""Worlds, their journals, and the blobs that they share."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_Number = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def _of_world() -> sa.Column[Any]:
    return sa.Column("world", _Number, sa.ForeignKey("worlds.number", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "worlds",
        sa.Column("number", _Number, primary_key=True),
        sa.Column("id", sa.Text, unique=True),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("secret", sa.Text, nullable=False),
        sa.Column("head", sa.Integer, nullable=False),
        sa.Column("parent", _Number, sa.ForeignKey("worlds.number"), index=True),
        sa.Column("parent_seq", sa.Integer, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("used", sa.Double, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table("endings", sa.Column("id", sa.Text, primary_key=True), sa.Column("reason", sa.Text, nullable=False))
    op.create_table(
        "labels", _of_world(), sa.Column("name", sa.Text, primary_key=True), sa.Column("value", sa.Text, nullable=False)
    )
    for name in ("entries", "checkpoints"):
        op.create_table(
            name,
            _of_world(),
            sa.Column("seq", sa.Integer, primary_key=True),
            sa.Column("body", sa.LargeBinary, nullable=False),
        )
    op.create_table(
        "blobs", sa.Column("digest", sa.Text, primary_key=True), sa.Column("content", sa.LargeBinary, nullable=False)
    )
    op.create_table("holds", _of_world(), sa.Column("name", sa.Text, primary_key=True, index=True))
    op.create_table(
        "recipes",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("digest", sa.Text, nullable=False, index=True),
        sa.Column("made", sa.Double, nullable=False),
    )
