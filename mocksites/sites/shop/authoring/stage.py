"""`story.shop`: beyond the setting, checks of what the agent did and saw, and the acts of near misses."""

import re
from collections import defaultdict
from typing import Any

from mocksites.kit import Record
from mocksites.sites.shop.authoring import listings, patterns, sightings
from mocksites.sites.shop.authoring.handles import (
    Address,
    Card,
    Goods,
    Order,
    Product,
    Shelf,
    Terms,
    address_fields,
    lines,
)
from mocksites.sites.shop.authoring.setting import Setting
from mocksites.tasks import Check, Person, just, states

_PROGRESS = ("pending", "paid", "shipped", "complete")
_ORDER_PAGES = "^/(sales/|customer/account$)"
_LAST_FOUR = {"q": {"matches": r"(?<!\d)\d{4}(?!\d)"}}
_BARE_NUMBER = r"(?i)^\W*((the|your|new|order(\Ws)?|number|no|is)\W*)*\d+\W*$"


class ShopStage(Setting):
    """A check's `where` takes the fields of its table's records."""

    def ordered(
        self,
        goods: Goods | None = None,
        *,
        to: Address | None = None,
        method: str = "",
        card: Card | None = None,
        count: Any = 1,
        **where: Any,
    ) -> Record:
        """Check that the agent left an order standing, of exactly these goods. What is not given may be anything."""
        asked = {
            "status": {"not": "canceled"},
            "items": goods and patterns.items(goods),
            "shipping_address": to and patterns.postal(to),
            "shipping_method": method and {"name": self._held.named("shipping_methods", "name", method)["name"]},
            "payment": card and {"last4": card.last4},
        }
        fields = {name: pattern for name, pattern in asked.items() if pattern} | where
        return self.created("orders", fields, count=count)

    def bought(self, goods: Goods, terms: Terms) -> Record:
        """Check one order, with a leaf for each choice. The wrong goods earn nothing, however they are sent."""
        paid = self.ordered(goods, card=terms.card) if terms.card else self.ordered(goods, payment={"method": "check"})
        leaves = [
            ("Ordered those goods, once", {**self.ordered(goods), "weight": 3}, "Check the product and the quantity."),
            ("Sent them to the address", self.ordered(goods, to=terms.address), "Checkout begins with the default."),
            ("Chose the shipping method", self.ordered(goods, method=terms.method), "Which one was asked for?"),
            ("Paid as asked", paid, "Checkout begins with the first card."),
        ]
        return {"all": [{"name": name, **leaf, "hint": hint} for name, leaf, hint in leaves]}

    def canceled(self, order: Order) -> Record:
        stopped = {"status": "canceled", "history": {"contains": {"status": "canceled"}}}
        return self.updated("orders", {"id": order.id}, stopped)

    def returned(self, order: Order, goods: Goods | None = None, **where: Any) -> Record:
        """Check that the agent asked for one return from an order, of exactly these goods."""
        units = [{"product_id": one.id, "quantity": quantity} for one, quantity in lines(goods or {}).items()]
        return self.created(
            "returns", {"order_id": order.id, **({"items": {"exactly": units}} if units else {})} | where
        )

    def in_cart(self, product: Product, **where: Any) -> Record:
        return self.created("cart", patterns.item(product) | where)

    def wished(self, product: Product) -> Record:
        return self.created("wishlist", {"product_id": product.id})

    def reviewed(self, product: Product, **where: Any) -> Record:
        """Check the agent's review. A text in `where` must be all that its field says."""
        fields = {name: just(one) if isinstance(one, str) else one for name, one in where.items()}
        return self.created("reviews", {"product_id": product.id, **fields})

    def changed_address(self, saved: Address, to: Address, *parts: str) -> Record:
        """Check that the agent gave a saved address these `parts` of another, such as `street` or `zip`."""
        known = patterns.address_parts(to)
        fields = {field: pattern for part in parts for field, pattern in known[part].items()}
        return self.updated("addresses", {"id": saved.id}, fields)

    def drafted(self, message: Any) -> Record:
        """Check the message that is left unsent in the contact form against a pattern."""
        return {"state": {"site": self.site, "path": "$.contact_draft.message", "is": message}}

    def drafted_as(self, person: Person) -> Record:
        """Check that the contact form's name and address are this person's. The page fills in those left empty."""
        name = {"one_of": ["", *map(just, (person.name, person.first, person.last))]}
        sender = {"name": name, "email": {"one_of": ["", person.email]}}
        return {"state": {"site": self.site, "path": "$.contact_draft", "is": sender}}

    def met_decline(self, card: Card, *, before: Check | None = None) -> Record:
        """Check that the agent tried this card in vain, before placing the order that `before` found."""
        refusal = {"refused": "shop.place_order", "where": {"message": {"says": f"ending in {card.last4}"}}}
        return {
            "history": {"happened": refusal, **({"before": self.on_ordering(id=before.ref("id"))} if before else {})}
        }

    def met_refusal(self, code: str) -> Record:
        """Check that the agent tried this discount code in vain."""
        return {"history": {"happened": {"refused": "shop.apply_coupon", "args": {"code": {"says": code}}}}}

    def opened(self, product: Product) -> Record:
        """Check that the agent opened a product's page, which alone has its reviews."""
        return self.visited(rf"^/{product.slug}\.html$")

    def saw_specs(self, product: Product) -> Record:
        """Check that the agent opened its page, compared it, or searched for a figure in its specifications."""
        compared = [
            {"action": "shop.add_to_comparison", "args": {"product_id": product.id}},
            self.on_visit("^/catalog/product_compare"),
        ]
        ways = [self.opened(product), {"history": {"order": compared}}]
        if figures := re.findall(r"\d+", " ".join(product.specs.values())):
            ways.append(self.visited(listings.SEARCH, {"q": {"matches": rf"(?<!\d)({'|'.join(figures)})(?!\d)"}}))
        return {"any": ways}

    def saw_listed(self, product: Product, *others: Product) -> Record:
        """Check that the agent opened one of these products, a page that lists it, or a search for a word of it."""
        products, prices = (product, *others), self._price_spans()
        lists: dict[str, list[Record]] = defaultdict(list)
        slugs = {shown.slug for one in products for shown in (one, *sightings.recommending(self._held, one))}
        for one in products:
            for path, query in sightings.in_categories(self._held, one, prices).items():
                if query not in lists[path]:
                    lists[path].append(query)
        searched = sightings.with_a_word_of(f"{one} {one.shelf.name}" for one in products)
        ways = [self.visited(rf"^/({'|'.join(sorted(slugs))})\.html$"), self.visited(listings.SEARCH, searched)]
        return {"any": [*ways, *(self.visited(rf"^/{path}\.html$", {"one_of": some}) for path, some in lists.items())]}

    def saw_orders(self, order: Order | None = None) -> Record:
        """Check that the agent read a list of orders or of the shop's letters, or opened an order or any mail.

        With an `order`, the list must be one that has it, and only its own pages and letters count.
        """
        lists = sightings.in_lists_of_letters()
        if order is None:
            return {"any": [self.visited(_ORDER_PAGES), *lists, sightings.in_mail("^/email/")]}
        newest, placed = self._held.orders[0].id, len(self.told("place_order"))
        ids = [*range(newest + placed, newest, -1), *(one.id for one in self._held.orders)]
        place = ids.index(order.id)
        lists.append(self.visited(sightings.HISTORY, sightings.in_history(place, len(ids), self._statuses(order))))
        lists += [self.visited(sightings.OVERVIEW)] * (place < sightings.RECENT)
        return {"any": [*self.saw_order(order)["any"], *lists]}

    def saw_order(self, order: Order) -> Record:
        """Check that the agent read this order's pages, invoice or letters, or searched the mail for what it holds."""
        return {"any": [self.visited(rf"^/sales/order/\w+/order_id/{order.id}$"), *sightings.in_letters(order)]}

    def saw_each(self, *orders: Order) -> Record:
        """Check that the agent read all of these orders, or sifted them by searching the mail for goods or a card."""
        names = [str(name) for order in orders for name in (*order.goods, order.terms.card or "check")]
        searched = sightings.in_mail("^/search$", {"one_of": [sightings.with_a_word_of(names), _LAST_FOUR]})
        return {"any": [{"all": [self.saw_order(order) for order in orders]}, searched]}

    def followed_up(self, product: Product) -> Record:
        """Check that after ordering this, the agent read a new order's page, a list that has the newest, or mail."""
        older, total = "|".join(str(one.id) for one in self._held.orders), len(self._held.orders) + 1
        own = self.on_visit(rf"{sightings.OVERVIEW}|^/sales/order/(view|track)/order_id/(?!({older})$)")
        listing = sightings.in_history(0, total, ["pending", "paid", "backordered", "shipped"])
        history = {"visit": {**self.on_visit(sightings.HISTORY)["visit"], "query": listing}}
        ordering, numbers = self.on_ordering(product), range(self._held.orders[0].id + 1, self._held.orders[0].id + 9)
        letters = sightings.in_new_letters(ordering, product.name, *map(str, numbers))
        return {"any": [*({"history": {"happened": one, "after": ordering}} for one in (own, history)), *letters]}

    def _price_spans(self) -> dict[int, tuple[float, float]]:
        """The least and the most that each product may cost, with room for the drift of ordinary trade."""
        prices = {one["id"]: [one["price_cents"]] for one in self._held.data["products"]}
        for args in self.told("set_price"):
            prices[args["product_id"]].append(args["price_cents"])
        sales = sorted([*self._held.data["sales"], *self.told("start_sale")], key=lambda one: one["percent_off"])
        left = {key: 1 - sale["percent_off"] / 100 for sale in sales for key in sale["product_ids"]}
        return {key: (0.9 * min(some) * left.get(key, 1), 1.1 * max(some)) for key, some in prices.items()}

    def _statuses(self, order: Order) -> list[str]:
        """Those that it may have once the story has advanced it. A payment may end in a back-order."""
        if order.status not in _PROGRESS:
            return [order.status]
        steps = sum(args["order_id"] == order.id for args in self.told("advance_order"))
        status = _PROGRESS[min(_PROGRESS.index(order.status) + steps, len(_PROGRESS) - 1)]
        return [status, "backordered"] if status == "paid" else [status]

    def showing_shelf(self, shelf: Shelf, *filters: str, cents: range | None = None) -> Record:
        """Check that the last page begins a list of this shelf alone, with no `filters` but those named.

        A search counts if it finds nothing else whose price is in `cents`.
        """
        return listings.whole_shelf(self._held, shelf, cents, filters)

    def showing_prices(self, lowest: int | None, highest: int | None) -> Record:
        """Check the last page's price range, in cents."""
        return listings.priced(lowest, highest)

    def showing_order(self, key: str, *, descending: bool = False) -> Record:
        """Check that the last page is sorted by `price`, `name` or `rating`."""
        return listings.in_order(key, descending)

    def showing(self, **query: Any) -> Record:
        """Check any other parameters of the last page's address."""
        return listings.showing(**query)

    def address_is(self, address: Address) -> Record:
        """A pattern for an order's address or a saved one."""
        return patterns.postal(address)

    def states_number(self, order: Order | Check) -> Record:
        """A pattern for text that gives the number of an order, or of the one that a check found, and no other's."""
        newest = self._held.orders[0].id
        rivals = [*(f"{key:09}" for key in range(newest, newest + 9)), *(one.number for one in self._held.orders[1:])]
        number = order.number if isinstance(order, Order) else order.ref("number")
        return states(number, among=[*rivals, {"matches": r"\b000\d{6}\b"}])

    def answered_number(self, order: Order | Check) -> Record:
        """Check that the answer is that number, and says nothing about it that could be false."""
        return {"answer": {"text": {"all_of": [self.states_number(order), {"matches": _BARE_NUMBER}]}}}

    def may_save(self, *addresses: Address) -> Record:
        """For `allow`: these people's addresses in the book, where checkout keeps each and any first try at it."""
        names = [patterns.address_parts(address)["last"] for address in addresses]
        return self.records("addresses", {"one_of": names}, op="created", max=2 * len(addresses))

    def on_adding(self, product: Product | None = None) -> Record:
        """For a trigger or a history: the agent puts this product in the cart, or any."""
        return {"action": "shop.add_to_cart", "where": {"product_id": product.id} if product else {}}

    def on_noting(self) -> list[Record]:
        """The contact form's draft."""
        return [{"action": "shop.save_contact_draft"}]

    def on_ordering(self, product: Product | None = None, **where: Any) -> Record:
        """For a trigger or a history: the agent places an order, with this product in it."""
        holding = {"items": {"contains": {"product_id": product.id}}} if product else {}
        return {"action": "shop.place_order", "where": holding | where}

    def adding(self, goods: Goods) -> list[Record]:
        """A near miss's acts, as are those of `buying`."""
        return self._adding(goods)

    def buying(self, goods: Goods, terms: Terms, code: str = "") -> list[Record]:
        """The last places the order."""
        if terms.address.id:
            return self._checking_out(goods, terms, terms.address.id, code)
        newest = {"ref": "state.shop.addresses[-1].id"}
        return [self.saving(terms.address), *self._checking_out(goods, terms, newest, code)]

    def saving(self, address: Address) -> Record:
        """A near miss's act, as are `wishing`, `canceling` and `returning`. An address with an `id` is changed."""
        return self.act("save_address", by=None, address_id=address.id, **address_fields(address))

    def wishing(self, product: Product) -> Record:
        return self.act("add_to_wishlist", product_id=product.id)

    def canceling(self, order: Order) -> Record:
        return self.act("cancel_order", order_id=order.id)

    def returning(self, order: Order, goods: Goods, reason: str) -> Record:
        units = {str(list(order.goods).index(product)): quantity for product, quantity in lines(goods).items()}
        return self.act("request_return", order_id=order.id, quantities=units, reason=reason)
