"""Fixtures for the tests of a site that begins with the data of their `document` fixture."""

import pytest


def fixtures_of(name):
    """`make_world`, `world` and `site`, for a `conftest.py` to keep under those names."""

    @pytest.fixture
    def make_world(client):
        return lambda data, **more: client.create(
            {"clock": {"mode": "manual"}, "sites": {name: {"data": data}}, **more}
        )

    @pytest.fixture
    def world(make_world, document):
        return make_world(document)

    @pytest.fixture
    def site(http, world):
        return http(world, name)

    return make_world, world, site
