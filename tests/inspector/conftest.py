import re

import pytest


@pytest.fixture
def link(server):
    """The link that `mocksites serve` printed."""
    return re.search(r"inspector +(\S+)", server.log())[1]
