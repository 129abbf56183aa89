"""`story.shop` and `desk.shop`, where the shipped families do not show them to work."""

import re
from pathlib import Path

import pytest

from mocksites.sites.shop.authoring import ShopDriver, ShopStage, Terms
from mocksites.tasks import Driver, Stage, Story
from mocksites.world.errors import Invalid
from mocksites.world.matchers import matches

PAGE = (Path(__file__).parents[2] / "docs/sites/shop.md").read_text(encoding="utf-8")


@pytest.fixture
def story():
    return Story(0, ["shop"], "test")


def start(client, story):
    return client.create({"seed": "company", "clock": {"mode": "manual"}, **story.scenario})


def do(world, *acts):
    return [world.act(act["action"], act["args"], actor="agent")["result"] for act in acts][-1]


def score(world, check, answer=None):
    return world.grade(answer, expect=check)["score"]


def test_every_step_is_in_the_manual():
    names = {name for kind in (ShopStage, ShopDriver) for name in dir(kind) if not name.startswith("_")}
    listed = set(re.findall(r"`(\w+)[(`]", PAGE.partition("## In a story")[2]))
    assert names - set(dir(Stage)) - set(dir(Driver)) - listed == set()


@pytest.mark.parametrize("variant", [0, 7, 2**31 - 1])
def test_the_handles_agree_with_the_company(variant):
    story = Story(variant, ["shop"])
    orders = story.shop.orders()
    for order, told in zip(orders, story.company.orders, strict=True):
        assert (order.number, str(order.terms.address), str(order.terms.card)) == tuple(
            map(str, (told.number, told.address, told.card))
        )
        assert order.refund_cents == (told.refund.cents if told.refund else 0)
        assert [other for other in orders if order.product in other.goods] == [order]
        assert [product for product in order.goods if not product.is_food] == [order.product]
    assert len({order.day for order in orders}) == len(orders)


def test_an_order_of_the_set_up_is_as_its_handle_says(client, story):
    shop = story.shop
    reduced = next(one for one in shop.products("Toasters") if one.is_reduced and one.stock > 1 and not one.is_late)
    laptop = next(one for one in shop.products("Laptops") if one.stock and not one.is_late)
    goods = {reduced: 2, laptop.having({"Warranty": "3 years"}): 1, shop.ordinary("Honey")[0]: 3}
    away = Terms(shop.new_address(story.company.person("boss")), "Overnight", None)
    orders = [shop.place(goods, away), shop.place(reduced, shop.deal_terms())]
    stored = start(client, story).query("shop", "$.orders[0:2]")[::-1]
    assert [(one.number, one.status, one.total_cents) for one in orders] == [
        (one["number"], one["status"], one["total_cents"]) for one in stored
    ]
    assert list(orders[0].prices.values()) == [item["price_cents"] for item in stored[0]["items"]]
    with pytest.raises(Invalid, match="part of an event"):
        story.after("1m").shop.place(reduced, away)


def test_a_name_that_the_shop_lacks_is_refused_with_those_that_it_has(story):
    shop = story.shop
    with pytest.raises(LookupError, match=r"no shelf called 'Kettle'.*Kettles"):
        shop.products("Kettle")
    with pytest.raises(LookupError, match=r"no 'express'.*Express"):
        shop.ordered(method="express")
    with pytest.raises(LookupError, match=r"no Warranty '2 years'.*3 years"):
        shop.products("Laptops")[0].having({"Warranty": "2 years"})


def test_each_choice_of_an_order_earns_its_share_but_only_with_the_right_goods(client, story):
    shop, (wanted, other, *_) = story.shop, story.shop.ordinary("Candles", "Knives")
    terms, world = Terms(shop.addresses[1], "Express", shop.cards[1]), start(client, story)
    slips = [{"address": shop.addresses[0]}, {"method": "Flat Rate"}, {"card": None}]
    runs = [(wanted, {}, 1), (other, {}, 0), ({wanted: 2}, {}, 0), *((wanted, slip, 5 / 6) for slip in slips)]
    for goods, slip, share in runs:
        order = do(world, *shop.buying(goods, terms._replace(**slip)))
        assert score(world, shop.bought(wanted, terms)) == pytest.approx(share)
        do(world, shop.act("cancel_order", order_id=order["id"]))


@pytest.mark.parametrize(
    ("typed", "fits"),
    [
        ({"street1": "12 larch st.", "street2": "#4", "zip": "97401-1234", "phone": "+1 541.555.0199"}, True),
        ({"street1": "12 Larch Street, Apartment 4", "street2": ""}, True),
        ({"street2": ""}, False),
        ({"street2": "Apt 14"}, False),
        ({"street1": "112 Larch Street"}, False),
        ({"street1": "12 Larch Street or 14"}, False),
        ({"last_name": "Somebody"}, False),
        ({"phone": "(541) 555-0190"}, False),
    ],
)
def test_an_address_may_be_typed_in_other_ways_but_not_wrongly(story, typed, fits):
    parts = {"street": "12 Larch Street", "unit": "Apt 4", "zip": "97401", "phone": "(541) 555-0199"}
    address = story.shop.new_address(story.user, **parts)
    assert matches(story.shop.address_is(address), story.shop.saving(address)["args"] | typed) == fits


def test_an_orders_number_is_read_with_or_without_its_zeros_and_with_no_claim_beside_it(client, story):
    shop, world = story.shop, start(client, story)
    order, other, *_ = shop.orders()
    right = [f"Answer: {order.number}", f"Answer: Order #{order.id}", f"The new order's number is {order.number}."]
    wrong = [f"Answer: {other.number}", f"{order.number} or {other.number}", f"Order {order.number} failed.", "Done"]
    assert [score(world, shop.answered_number(order), one) for one in right + wrong] == [1, 1, 1, 0, 0, 0, 0]
    assert matches(shop.states_number(order), f"It is order {order.id}, going to Eugene, OR 97401.")


def test_a_look_counts_by_every_page_that_shows_the_evidence(client, http, story):
    shop, order, card = story.shop, story.shop.orders("complete")[0], story.shop.products("Memory Cards")[0]
    checks = {"specs": shop.saw_specs(card), "orders": shop.saw_orders(), "order": shop.saw_order(order)}
    shown = {
        f"/{card.shelf.path}.html": [],
        "/catalog/product_compare/index/": [],
        "/catalogsearch/result/?q=memory+card": [],
        "/catalogsearch/result/?q=memory+card+999GB": [],
        f"/catalogsearch/result/?q=memory+card+{card.specs['Capacity'].replace(' ', '')}": ["specs"],
        f"/{card.slug}.html/": ["specs"],
        "/customer/account/": ["orders"],
        f"/sales/order/invoice/order_id/{order.id}/": ["orders", "order"],
    }
    for path, met in shown.items():
        with start(client, story) as world:
            assert http(world, "shop").get(path).status_code == 200
            assert [name for name, check in checks.items() if score(world, check)] == met, path
    world = start(client, story)
    do(world, shop.act("add_to_comparison", product_id=card.id))
    http(world, "shop").get("/catalog/product_compare/")
    assert score(world, checks["specs"])


def test_the_acts_of_aftercare_meet_its_checks(client, story):
    shop, world = story.shop, start(client, story)
    waiting, delivered = shop.orders("pending")[0], shop.orders("complete")[0]
    do(world, shop.canceling(waiting), shop.returning(delivered, delivered.product, "Wrong size"))
    checks = [shop.canceled(waiting), shop.returned(delivered, delivered.product, reason="Wrong size")]
    assert world.grade(expect=checks)["status"] == "passed"
    assert score(world, shop.returned(delivered, {delivered.product: 2})) == 0


def test_the_driver_buys_with_options_for_a_new_address_and_sends_goods_back(client, page, story):
    shop, world = story.shop, start(client, story)
    shirt = next(one for one in shop.products("T-Shirts") if one.stock > 1).having({"Size": "XL"})
    terms, delivered = Terms(shop.new_address(story.user), "Overnight", None), shop.orders("complete")[0]
    page.goto(world.url("shop"))
    driver = ShopDriver(page, None)
    number, reference = driver.buy({shirt: 2}, terms), driver.send_back(delivered, delivered.product, "Does not work")
    assert [number, int(reference[4:])] == [
        *world.query("shop", "$.orders[0].number"),
        *world.query("shop", "$.returns[0].id"),
    ]
    checks = [shop.bought({shirt: 2}, terms), shop.returned(delivered, delivered.product)]
    assert world.grade(expect=checks, allow=[{"courtesies": True}])["status"] == "passed"
    assert score(world, shop.ordered({shirt.having({"Size": "L"}): 2})) == 0
