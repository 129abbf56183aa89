"""Reading fields that may hold anything."""

from datetime import UTC, datetime

import pytest

from mocksites.kit import list_of, moment_of, record_of, text_of

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("value", "read"),
    [
        (None, ("", [], {}, None)),
        (True, ("", [], {}, None)),
        (2.5, ("2.5", [], {}, None)),
        # Milliseconds since 1970, which as text would pass for a day in 1701.
        (1701011200000, ("1701011200000", [], {}, None)),
        ("2026-03-02T12:00", ("2026-03-02T12:00", [], {}, NOON)),
        ("2026-03-02T13:00+01:00", ("2026-03-02T13:00+01:00", [], {}, NOON)),
        ("0001-01-01T00:00+01:00", ("0001-01-01T00:00+01:00", [], {}, None)),
        (["a"], ("", ["a"], {}, None)),
        ({"a": 1}, ("", [], {"a": 1}, None)),
    ],
)
def test_a_value_is_read_as_its_own_type_and_is_blank_as_any_other(value, read):
    assert (text_of(value), list_of(value), record_of(value), moment_of(value)) == read
