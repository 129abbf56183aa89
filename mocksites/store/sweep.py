"""Expiring idle worlds, and giving back the space of what nothing needs any more."""

from __future__ import annotations

import time

from sqlalchemy import bindparam, delete, exists, select

from mocksites.store.schema import blobs, holds, recipes, worlds
from mocksites.store.world import Row
from mocksites.store.worlds import Worlds

# Work is done in small transactions, so that requests get their turn in between.
_BATCH = 100
_forks, _ended = worlds.alias("forks"), worlds.alias("ended")

_IDLE = (
    select(*(worlds.c[name] for name in Row._fields))
    .where(worlds.c.id.is_not(None), worlds.c.used < bindparam("unused_since"))
    .limit(_BATCH)
)
_UNNEEDED = select(_ended.c.number).where(_ended.c.id.is_(None), ~exists().where(_forks.c.parent == _ended.c.number))
_PURGE_WORLDS = delete(worlds).where(worlds.c.number.in_(_UNNEEDED.limit(_BATCH))).returning(worlds.c.number)
_PURGE_RECIPES = delete(recipes).where(
    recipes.c.made < bindparam("unused_since"), ~exists().where(holds.c.name == recipes.c.name)
)
_loose = blobs.alias("loose")
_UNHELD = select(_loose.c.digest).where(
    ~exists().where(holds.c.name == _loose.c.digest), ~exists().where(recipes.c.digest == _loose.c.digest)
)
_PURGE_BLOBS = delete(blobs).where(blobs.c.digest.in_(_UNHELD.limit(_BATCH))).returning(blobs.c.digest)


def sweep(store: Worlds) -> None:
    """Safe to run at any time, in any number of processes."""
    database, unused_since = store.database, time.time() - store.limits.idle_seconds
    while idle := database.run(_IDLE, unused_since=unused_since):
        for row in idle:
            store.expire(Row(*row))
        time.sleep(0.001)
    freed = False
    for statement in (_PURGE_WORLDS, _PURGE_RECIPES, _PURGE_BLOBS):
        while True:
            with database.transaction():
                database.lock_blobs(sweeping=True)
                if not database.run(statement, unused_since=unused_since):
                    break
            freed = True
            time.sleep(0.001)
    if freed:
        database.give_back_space()
