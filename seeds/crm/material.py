"""The written material of `sales.yaml`."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from mocksites.seeds.company.material import read


class Sector(NamedTuple):
    """A kind of customer: how its name ends, its industry, and the titles of those who buy there."""

    ending: str
    industry: str
    titles: list[str]


class Offering(NamedTuple):
    name: str
    lowest: int
    highest: int


class Trade(msgspec.Struct, forbid_unknown_fields=True):
    #: The industry of each of the company's own customers, by its contact's role.
    customers: dict[str, str]
    sectors: list[Sector]
    offerings: list[Offering]
    campaigns: list[str]
    inquiries: list[str]
    steps: list[str]
    #: A case's subject and its description.
    troubles: dict[str, str]
    #: Each is `role: post`, and then any comments likewise.
    talk: list[list[str]]


class Material(msgspec.Struct, forbid_unknown_fields=True):
    first_names: str
    last_names: str
    beginnings: str
    endings: str
    tasks: list[str]
    events: list[str]
    notes: dict[str, str]
    talk: list[list[str]]
    terms: list[str]
    trades: dict[str, Trade]


@cache
def material() -> Material:
    return msgspec.convert(read(Path(__file__).with_name("sales.yaml")), Material)
