"""The addresses at which a product or an order can be seen."""

import re
from collections.abc import Iterable, Mapping, Sequence

from mocksites.kit import Record
from mocksites.sites.shop.authoring.handles import Order, Product
from mocksites.sites.shop.authoring.holdings import Holdings

HISTORY, OVERVIEW = "^/sales/order/history$", "^/customer/account$"
#: How many orders the account's overview lists.
RECENT = 5
_ORDERS_TO_A_PAGE, _PRODUCTS_TO_A_PAGE = (10, 20, 50), (12, 24, 36)
_RELATED = 6
_FILTERS = ("cat", "price", "brand", "rating", "in_stock")
_GIVEN = {"matches": "."}


def in_history(place: int, total: int, statuses: Sequence[str]) -> Record:
    """The history's parameters that list the order at `place`, counted from 0, while it has one of `statuses`."""
    unfiltered = {"all_of": [{"not": {"status": _GIVEN}}, _on_page([place], total, "limit", _ORDERS_TO_A_PAGE)]}
    return {"one_of": [unfiltered, {"status": {"one_of": list(statuses)}}]}


def in_categories(held: Holdings, product: Product, prices: Mapping[int, tuple[float, float]]) -> dict[str, Record]:
    """By the path of each category that has the product, the parameters that may list it.

    `prices` are the least and the most that each product may cost. A filter leaves its place open, as does a sort by
    rating, so there any page counts.
    """
    parts, (least, most) = product.shelf.path.split("/"), prices[product.id]
    above = ["/".join(parts[:depth]) for depth in range(1, len(parts) + 1)]
    apart = rf"^({_dollars_over(int(most // 100))})(\.\d*)?-|-({_dollars_under(int(least // 100))})(\.\d*)?$"
    hiding = [
        {"brand": {"not": _brands(held)[product.id]}},
        {"cat": {"one_of": [str(key) for key in held.shelves if key != product.shelf.id]}},
        {"price": {"matches": apart}},
    ]
    unplaced = [*({name: _GIVEN} for name in _FILTERS), {"product_list_order": "rating"}]
    found: dict[str, Record] = {}
    for path in above:
        listed = [one for one in held.products.values() if f"{one.shelf.path}/".startswith(f"{path}/")]
        places = {
            "position": [sum(one.id < product.id for one in listed)],
            "name": [sum(one.name.casefold() < product.name.casefold() for one in listed)],
            "price": [sum(prices[one.id][1] < least for one in listed)],
        }
        places["price"].append(sum(prices[one.id][0] <= most for one in listed) - 1)
        pages = [page for order, some in places.items() for page in _sorted_by(order, some, len(listed))]
        found[path] = {"one_of": [*unplaced, *pages], "not": {"one_of": hiding}}
    return found


def _sorted_by(order: str, places: Sequence[int], total: int) -> list[Record]:
    """The pages of a category that have these places of that order, upwards and downwards."""
    named = _absent_or("product_list_order", order) if order == "position" else {"product_list_order": order}
    down = {"product_list_dir": "desc"}
    ways = [({"not": down}, places), (down, [total - 1 - place for place in places])]
    return [
        {"all_of": [named, direction, _on_page(some, total, "product_list_limit", _PRODUCTS_TO_A_PAGE)]}
        for direction, some in ways
    ]


def _dollars_over(whole: int) -> str:
    """A regular expression for the greater whole numbers."""
    text = str(whole)
    same = [rf"{text[:n]}[{int(digit) + 1}-9]\d{{{len(text) - n - 1}}}" for n, digit in enumerate(text) if digit != "9"]
    return "|".join([rf"[1-9]\d{{{len(text)},}}", *same])


def _dollars_under(whole: int) -> str:
    """The same for the lesser ones."""
    text = str(whole)
    same = [rf"{text[:n]}[0-{int(digit) - 1}]\d{{{len(text) - n - 1}}}" for n, digit in enumerate(text) if digit != "0"]
    return "|".join([rf"\d{{1,{len(text) - 1}}}" if text[1:] else "(?!)", *same])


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


def in_new_letters(after: Record, *words: str) -> list[Record]:
    """Checks that the agent then opened mail, or listed it where a letter that has just come is at the top.

    `words` are further ones that find such a letter.
    """
    first_page = _absent_or("page", "1")
    lists = {
        "^/(inbox)?$": {"all_of": [_absent_or("tab", "primary"), first_page]},
        "^/all-mail$": first_page,
        "^/search$": with_a_word_of(["Alderway order ship delay back confirm unread inbox", *words]),
    }
    return [in_mail(path, query, after=after) for path, query in {**lists, "^/(email/|api/mail)": None}.items()]


def in_mail(path: str | Record, query: Record | None = None, **period: Record) -> Record:
    """Check that the agent read such a page of the mail site. A text is a regular expression."""
    # A page's `site` would make the mail one of the task's sites. Naming the site alone does not.
    elsewhere: list[Record] = [{"path": {"not": {"matches": path} if isinstance(path, str) else path}}]
    elsewhere += [{"query": {"not": query}}] if query else []
    return {"history": {"happened": {"visit": "mail", "except": [{"visit": one} for one in elsewhere]}, **period}}


def _brands(held: Holdings) -> dict[int, str]:
    return {one["id"]: one["brand"] for one in held.data["products"]}


def _on_page(places: Sequence[int], total: int, parameter: str, sizes: Sequence[int]) -> Record:
    """The pages from the first of `places` to the last, at each of a list's `sizes`. The first size is the usual."""
    ways = []
    for size in sizes:
        first, last = min(places) // size + 1, max(places) // size + 1
        # A number past the last page gives the last.
        number = {"gte": first} if last * size >= total else {"gte": first, "lte": last}
        sized = _absent_or(parameter, str(size)) if size == sizes[0] else {parameter: str(size)}
        ways.append({"all_of": [sized, _absent_or("p", number) if first == 1 else {"p": number}]})
    return {"one_of": ways}


def _absent_or(parameter: str, pattern: str | Record) -> Record:
    return {"not": {parameter: {"not": pattern}}}
