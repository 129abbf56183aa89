import pytest

from mocksites.store.database import open_database
from mocksites.store.worlds import Worlds
from mocksites.world.limits import Limits
from tests.store.pantry import SITE


@pytest.fixture
def open_store(database_url):
    """Each call is another process on the same database: it shares no cache with the others."""
    opened = []

    def open_(**limits):
        opened.append(database := open_database(database_url))
        database.migrate()
        return Worlds(database, {"pantry": SITE}, Limits(**limits))

    yield open_
    for database in opened:
        database.close()


@pytest.fixture
def store(open_store):
    return open_store()
