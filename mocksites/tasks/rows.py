"""The addresses at which a list that the kit searches, narrows and pages can show a given row."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from mocksites.world.values import Record

_GIVEN = {"matches": "."}


def showing(
    filters: Mapping[str, Any],
    ranges: Mapping[tuple[str, str], Sequence[Any]] | None = None,
    *,
    above: Sequence[int] = (),
    total: int = 0,
    sizes: Sequence[int] = (25,),
    counted: Collection[str] = (),
) -> Record:
    """A pattern for the parameters of a list that shows a row.

    `filters` has, for the search and each filter, the pattern of what lets the row through. `ranges` has, for the
    parameters of a range's two ends, the row's value, or those of rows of which any will do. If the list has pages,
    `above` is how many of its `total` rows come before that one, or the fewest and the most. `counted` are the
    parameters with which that still holds. Any other, and another order, leave its place open, so any page will do.
    """
    hiding: list[Record] = [{name: {"not": wanted}} for name, wanted in filters.items()]
    for (lower, upper), values in (ranges or {}).items():
        # An end that cannot be read fits neither, and the site leaves it out too.
        hiding.append({lower: {"gte": max(values), "not": {"lte": max(values)}}})
        hiding.append({upper: {"lte": min(values), "not": {"gte": min(values)}}})
    if pages := [wrong for size in sizes if above and (wrong := _other_pages(above, total, size, sizes))]:
        names = [*filters, *(end for ends in ranges or () for end in ends), "sort"]
        moving = [{"dir": "asc"}, *({name: _GIVEN} for name in names if name not in counted)]
        hiding.append({"one_of": pages, "not": {"one_of": moving}})
    return {"not": {"one_of": hiding}}


def _other_pages(above: Sequence[int], total: int, size: int, sizes: Sequence[int]) -> Record | None:
    first, last = min(above) // size + 1, max(above) // size + 1
    earlier: list[Record] = [{"not": {"page": {"gte": first}}}] if first > 1 else []
    # A number past the end gives the last page.
    later: list[Record] = [{"page": {"gte": last + 1}}] if total > last * size else []
    usual = {"not": {"per_page": {"one_of": list(map(str, sizes[1:]))}}} if sizes[1:] else {}
    sized = usual if size == sizes[0] else {"per_page": str(size)}
    return {"one_of": [*earlier, *later], **sized} if earlier or later else None
