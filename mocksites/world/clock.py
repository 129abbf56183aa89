"""A world's own time."""

from __future__ import annotations

import re
from datetime import UTC, datetime, timedelta
from typing import Literal

import msgspec

from mocksites.world.errors import Invalid

#: Seeds are dated around this moment, and a scenario's clock starts here unless it says otherwise.
SEED_TIME = datetime(2026, 3, 2, 9, tzinfo=UTC)
#: Far enough from the end of `datetime` that adding any allowed duration is safe.
END_OF_TIME = datetime(9000, 1, 1, tzinfo=UTC)

_LONGEST = 100 * 365 * 86_400
_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3_600, "d": 86_400}
_PART = re.compile(r"(\d{1,15}(?:\.\d{1,9})?) ?(ms|s|m|h|d) ?")


class Clock(msgspec.Struct, frozen=True, omit_defaults=True):
    """Reads `at` when the host's clock reads `since`. While `since` is unset it stands still."""

    at: datetime
    mode: Literal["real", "manual"]
    speed: float = 1.0
    since: float | None = None

    def read(self, wall: float) -> datetime:
        if self.since is None:
            return self.at
        passed = max(0.0, wall - self.since) * self.speed
        return self.at + timedelta(0, min(passed, (END_OF_TIME - self.at).total_seconds()))

    @property
    def waiting(self) -> bool:
        return self.mode == "real" and self.since is None

    def set(self, at: datetime, since: float | None) -> Clock:
        return Clock(at, self.mode, self.speed, since if self.mode == "real" else None)

    def seconds_until(self, moment: datetime, wall: float) -> float | None:
        """How long the host must wait for `moment`, or None if waiting will not bring it."""
        if self.since is None:
            return None
        return max(0.0, (moment - self.read(wall)).total_seconds() / self.speed)


def parse_duration(value: object, path: str = "") -> float:
    """Seconds, from a number or from text such as `90s`, `1.5h` or `1h30m`."""
    seconds = -1.0
    if isinstance(value, int | float) and not isinstance(value, bool):
        seconds = min(max(value, -1), _LONGEST + 1)
    elif isinstance(value, str) and (text := value.strip().lower()):
        if re.fullmatch(r"\d{1,15}(\.\d{1,9})?", text):
            seconds = float(text)
        elif not _PART.sub("", text):
            seconds = sum(float(amount) * _UNITS[unit] for amount, unit in _PART.findall(text))
    if not 0 <= seconds <= _LONGEST:
        raise Invalid(f"Expected seconds or a duration such as 90s, 5m or 1h30m, up to 100 years; got {value!r}.", path)
    return float(seconds)


def parse_time(text: str, path: str = "") -> datetime:
    """An ISO 8601 date or time. One without an offset is in UTC."""
    try:
        moment = datetime.fromisoformat(text.strip())
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise Invalid(f"Expected a time such as 2026-03-02T09:00:00Z, got {text!r}.", path) from None
    if moment.year < 1970 or moment >= END_OF_TIME:
        raise Invalid(f"Expected a time from 1970 to 8999, got {text!r}.", path)
    return moment


def format_time(moment: datetime) -> str:
    return moment.isoformat().replace("+00:00", "Z")
