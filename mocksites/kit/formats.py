"""How a site writes days, times, amounts and counts."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from decimal import MAX_PREC, Decimal, localcontext
from functools import cache, cached_property, lru_cache
from typing import Any, Literal

from babel import Locale, dates, numbers
from jinja2 import pass_context
from markupsafe import Markup

When = str | date
_Unit = Literal["week", "day", "hour", "minute"]
_SPANS: dict[_Unit, int] = {"week": 604_800, "day": 86_400, "hour": 3600, "minute": 60}
_MONTH = timedelta(days=30)
# Most other signs are shared by several currencies, or unknown to most readers.
_SIGNED = ("USD", "EUR", "GBP")


@dataclass(frozen=True, kw_only=True)
class Formats:
    """A site's ways of writing values, for its actions, letters and files. Its templates get each method as a filter.

    `days`, `times`, `moments` and `amounts` are CLDR patterns. A time is ISO 8601 text, a `datetime` or a `date`, and
    is written in UTC. Nothing depends on the host's locale or time zone.
    """

    locale: str = "en_US"
    currency: str = "USD"
    days: str = "MMM d, y"
    times: str = "HH:mm"
    moments: str = "MMM d, y, HH:mm 'UTC'"
    amounts: str = "¤#,##0.00"

    @cached_property
    def _locale(self) -> Locale:
        return Locale.parse(self.locale)

    def day(self, when: When, pattern: str = "") -> str:
        """`Mar 2, 2026`, or as another `pattern` has it."""
        return self.moment(when, pattern or self.days)

    def time(self, when: When) -> str:
        """`09:00`."""
        return self.moment(when, self.times)

    def moment(self, when: When, pattern: str = "") -> str:
        """`Mar 2, 2026, 09:00 UTC`, or as another `pattern` has it."""
        return _written(_in_utc(when), pattern or self.moments, self.locale)

    def recent(self, when: When, now: When) -> str:
        """As short as will do in a list: the time today, `Mar 2` this year, else the day."""
        moment, now = _in_utc(when), _in_utc(now)
        if moment.date() == now.date():
            return self.time(moment)
        return self.day(moment, self.days.replace("y", "").strip(" ,./-") if moment.year == now.year else "")

    def ago(self, when: When, now: datetime) -> Markup:
        """A `<time>` that says `3 days ago` or `in 2 hours`. From 30 days on that is too vague, so it gives the day."""
        moment = _in_utc(when)
        ahead = moment - now
        unit = next((unit for unit, size in _SPANS.items() if abs(ahead.total_seconds()) >= size), None)
        if unit is None or abs(ahead) >= _MONTH:
            words = self.day(moment) if unit else "just now"
        else:
            # Babel would round, and 36 hours ago is not yet two days ago.
            words = _span(int(ahead.total_seconds() / _SPANS[unit]), unit, self.locale)
        return _time_element(moment, self.moment(moment), words)

    def money(self, amount: object, currency: str = "") -> str:
        """`-$1,234.50`, from a number or its text. Any currency but dollars, euros and pounds goes by its code."""
        currency = currency or self.currency
        pattern = self.amounts if currency in _SIGNED else " ".join(self.amounts.replace("¤", "¤¤ ").split())
        return _amount(str(amount), currency, pattern, self.locale)

    def cents(self, cents: int, currency: str = "") -> str:
        """`money`, from hundredths."""
        return self.money(f"{cents}e-2", currency)

    def number(self, number: float | Decimal, pattern: str = "#,##0.##") -> str:
        """`1,234.5`, or by the pattern `0.0%`, `7.5%`."""
        with localcontext(prec=MAX_PREC):
            return numbers.format_decimal(number, pattern, self._locale)

    def noun(self, count: int, one: str, many: str = "") -> str:
        """The word that goes with `count`. `many` is `one` with an s, unless it is given."""
        return one if self._locale.plural_form(count) == "one" else many or f"{one}s"

    def plural(self, count: int, one: str, many: str = "") -> str:
        """`1 file`, `1,200 files`."""
        return f"{self.number(count)} {self.noun(count, one, many)}"

    def size(self, size: int) -> str:
        """`812 B` or `1.5 KB`, from bytes."""
        power = min(max(size.bit_length() - 1, 0) // 10, 3)
        return f"{self.number(size / 1024**power, '0.#')} {('B', 'KB', 'MB', 'GB')[power]}"


def format_filters(formats: Formats, now: Callable[[], datetime]) -> dict[str, Callable[..., Any]]:
    """The methods as filters, of which those that need the time ask `now`."""
    plain = ("day", "time", "moment", "money", "number", "noun", "size")
    return {
        **{name: getattr(formats, name) for name in plain},
        # Lists ask for the same few again and again, and Babel reads its pattern each time.
        **{name: lru_cache(maxsize=4096)(getattr(formats, name)) for name in ("cents", "plural")},
        # Jinja works a filter out once, as it compiles, unless the filter asks for the context.
        "ago": pass_context(lambda _, when: formats.ago(when, now())),
        "recent": pass_context(lambda _, when: formats.recent(when, now())),
    }


_locale_named = cache(Locale.parse)


@lru_cache(maxsize=16_384)
def _written(moment: datetime, pattern: str, locale: str) -> str:
    """Remembered, because a list shows the same hundred times at every refresh."""
    return dates.format_datetime(moment, pattern, locale=_locale_named(locale))


@lru_cache(maxsize=1024)
def _amount(amount: str, currency: str, pattern: str, locale: str) -> str:
    with localcontext(prec=MAX_PREC):
        number = Decimal(amount) or Decimal(0)
        return numbers.format_currency(number, currency, pattern, _locale_named(locale), currency_digits=False)


@lru_cache(maxsize=512)
def _span(count: int, unit: _Unit, locale: str) -> str:
    return dates.format_timedelta(count * _SPANS[unit], unit, threshold=1, add_direction=True, locale=locale)


@lru_cache(maxsize=4096)
def _time_element(moment: datetime, title: str, words: str) -> Markup:
    return Markup('<time datetime="{}" title="{}">{}</time>').format(moment.isoformat(), title, words)


def _in_utc(when: When) -> datetime:
    if isinstance(when, str):
        when = datetime.fromisoformat(when.strip())
    if not isinstance(when, datetime):
        return datetime(when.year, when.month, when.day, tzinfo=UTC)
    return when.astimezone(UTC) if when.tzinfo else when.replace(tzinfo=UTC)
