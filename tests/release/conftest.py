import pytest
from click.testing import CliRunner

from mocksites.cli import main


@pytest.fixture
def release(monkeypatch):
    """Runs `mocksites release`."""
    for name in ("MOCKSITES_RELEASE", "WEBSITE_HOST_SUFFIX"):
        monkeypatch.delenv(name, raising=False)
    return lambda *arguments: CliRunner().invoke(main, ["release", *map(str, arguments)], catch_exceptions=False)
