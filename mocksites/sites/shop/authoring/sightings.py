"""The addresses at which a product or an order can be seen."""

import re
from collections.abc import Iterable, Sequence

from mocksites.kit import Record
from mocksites.sites.shop.authoring.handles import Order, Product
from mocksites.sites.shop.authoring.holdings import Holdings

HISTORY, OVERVIEW = "^/sales/order/history$", "^/customer/account$"
#: How many orders the account's overview lists.
RECENT = 5
_ORDERS_TO_A_PAGE, _PRODUCTS_TO_A_PAGE = (10, 20, 50), (12, 24, 36)
_RELATED = 6
_REARRANGING = ("cat", "price", "brand", "rating", "in_stock", "product_list_order", "product_list_dir")
_GIVEN = {"matches": "."}


def in_history(place: int, total: int, statuses: Sequence[str]) -> Record:
    """The history's parameters that list the order at `place`, counted from 0, while it has one of `statuses`."""
    unfiltered = {"all_of": [{"not": {"status": _GIVEN}}, _on_page(place, total, "limit", _ORDERS_TO_A_PAGE)]}
    return {"one_of": [unfiltered, {"status": {"one_of": list(statuses)}}]}


def in_categories(held: Holdings, product: Product) -> dict[str, Record]:
    """By the path of each category that has the product, the parameters that may list it.

    Prices and stock move, so any page of a sorted or filtered list counts, unless it is another brand's.
    """
    parts, brand = product.shelf.path.split("/"), _brands(held)[product.id]
    rearranged = {"one_of": [{name: _GIVEN} for name in _REARRANGING], "not": {"brand": {"not": brand}}}
    found: dict[str, Record] = {}
    for path in ("/".join(parts[:depth]) for depth in range(1, len(parts) + 1)):
        ids = sorted(key for key, one in held.products.items() if f"{one.shelf.path}/".startswith(f"{path}/"))
        page = _on_page(ids.index(product.id), len(ids), "product_list_limit", _PRODUCTS_TO_A_PAGE)
        found[path] = {"one_of": [{"all_of": [{"not": {"brand": _GIVEN}}, page]}, rearranged]}
    return found


def recommending(held: Holdings, product: Product) -> list[Product]:
    """The products whose pages show this one under "You may also like"."""
    shelved, brands = [one for one in held.products.values() if one.shelf == product.shelf], _brands(held)

    def related(shown: Product) -> list[Product]:
        others = (one for one in shelved if one != shown)
        return sorted(others, key=lambda one: (brands[one.id] != brands[shown.id], one.id))[:_RELATED]

    return [one for one in shelved if product.id in [other.id for other in related(one)]]


def with_a_word_of(names: Iterable[str]) -> Record:
    """A search that has a word of one of these names."""
    words = {word.removesuffix("s") for name in names for word in re.findall(r"[a-z]{3,}|\d{5,}", name.lower())}
    return {"q": {"matches": rf"(?i)(?<![a-z])({'|'.join(sorted(words))})"}}


def in_letters(order: Order) -> list[Record]:
    """Checks that the agent opened the order's confirmation or its latest letter, or searched the mail for it."""
    about = [f"@.subject == 'Your order #{order.number} is confirmed'", f"search(@.subject, 'order #{order.number}')"]
    threads = [{"ref": f"baseline.mail.emails[?{one}].threadId"} for one in about]
    searched = in_mail("^/search$", with_a_word_of([str(order.id), *map(str, order.goods)]))
    return [*(in_mail({"contains": thread}) for thread in threads), searched, in_mail("^/api/mail(/state)?$")]


def in_lists_of_letters() -> list[Record]:
    """Checks that the agent listed the shop's letters, whose rows give each order's number, date and progress."""
    searched = in_mail("^/search$", with_a_word_of(["Alderway order ship"]))
    return [searched, in_mail("^/(inbox)?$", {"tab": "updates"}), in_mail("^/(all-mail|api/mail(/state)?)$")]


def in_mail(path: str | Record, query: Record | None = None) -> Record:
    """Check that the agent read such a page of the mail site. A text is a regular expression."""
    # A page's `site` would make the mail one of the task's sites. Naming the site alone does not.
    elsewhere: list[Record] = [{"path": {"not": {"matches": path} if isinstance(path, str) else path}}]
    elsewhere += [{"query": {"not": query}}] if query else []
    return {"history": {"happened": {"visit": "mail", "except": [{"visit": one} for one in elsewhere]}}}


def _brands(held: Holdings) -> dict[int, str]:
    return {one["id"]: one["brand"] for one in held.data["products"]}


def _on_page(place: int, total: int, parameter: str, sizes: Sequence[int]) -> Record:
    """The page that has the item at `place`, at each of a list's `sizes`. The first is the usual one."""
    ways = []
    for size in sizes:
        page = place // size + 1
        # A number past the last page gives the last.
        number = {"gte": page} if page * size >= total else str(page)
        sized = _absent_or(parameter, str(size)) if size == sizes[0] else {parameter: str(size)}
        ways.append({"all_of": [sized, _absent_or("p", number) if page == 1 else {"p": number}]})
    return {"one_of": ways}


def _absent_or(parameter: str, pattern: str | Record) -> Record:
    return {"not": {parameter: {"not": pattern}}}
