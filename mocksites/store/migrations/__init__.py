"""Bringing a database's schema up to date."""

from __future__ import annotations

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from mocksites.world.errors import Outage

_FOLDER = Path(__file__).parent


def known_revisions() -> list[str]:
    return sorted(path.stem.split("_")[1] for path in _FOLDER.glob("versions/v_*.py"))


def upgrade(connection: Connection) -> None:
    """Apply the migrations that the database lacks. The caller keeps other servers from doing so at once."""
    known = known_revisions()
    found = None
    if inspect(connection).has_table("alembic_version"):
        found = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found == known[-1]:
        return
    if found is not None and found not in known:
        raise Outage(
            f"The database has schema {found}, written by a newer mocksites. Upgrade, or use another database."
        )
    # Alembic is slow to import, and most starts do not need it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
