"""The form behind OSWorld's `insurance-claim`. Every state has it, and the directory lists it only if it is stored."""

from functools import cache
from pathlib import Path
from typing import Any

from mocksites.kit import read_data_file

CLAIM_HOST = "insurance-claim"
CLAIM_ID = "accident-and-illness-claim"


@cache
def claim_form() -> dict[str, Any]:
    """Its definition, which callers must not alter."""
    definition: dict[str, Any] = read_data_file(Path(__file__).with_suffix(".yaml")).value
    return definition
