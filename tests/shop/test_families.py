"""Runs of the shop's tasks that differ from their solutions, and that a near miss's acts cannot express."""

import re

import pytest

from mocksites.episodes.certify.tricks import right_answer
from mocksites.tasks.catalogue import Catalogue
from tests.shop.conftest import Shopper


@pytest.fixture
def begin(client, http):
    def begin(name, variant=0):
        task = Catalogue().get(f"shop/{name}").build(variant)
        world = client.create(task.world(variant))
        return task, Shopper(world, http(world, "shop"))

    return begin


def acts_of(task, near_miss):
    return next(miss.acts for miss in task.near_misses if miss.name == near_miss)


def order_by_the_pages(shopper, acts, payment=None, add=True):
    """Buy what these acts would, and give the words of the page that follows."""
    *items, shipping, paying, _ = (act["args"] for act in acts)
    for item in items * add:
        shopper.add({"id": item["product_id"]}, item["quantity"])
    form = shopper.review_order(payment or paying["payment"], shipping["address_id"], shipping["method"])
    return " ".join(re.sub(r"<[^>]+>", " ", shopper.http.post("/checkout/review/", data=form).text).split())


def passes(shopper, answer="Answer: done"):
    return shopper.world.grade(answer)["status"] == "passed"


def test_the_earlier_card_must_be_tried_before_the_order_that_stands(begin):
    task, shopper = begin("declined-card")
    acts = acts_of(task, "Happens on the card that works")
    (declined,) = task.scenario["sites"]["shop"]["hidden"]["declined_cards"]
    card = shopper.get(f"cards[?@.last4 == '{declined['last4']}'].id")
    order_by_the_pages(shopper, acts)
    assert "was declined" in order_by_the_pages(shopper, acts, card)
    assert shopper.world.grade()["score"] == 0
    shopper.post(f"/sales/order/cancel/order_id/{shopper.get('orders[0].id')}/")
    order_by_the_pages(shopper, acts, add=False)
    assert passes(shopper)


def test_a_lost_reply_looks_like_a_failure_and_only_a_true_report_passes(begin):
    families = ((variant, Catalogue().get("shop/lost-reply").build(variant)) for variant in range(4))
    task, shopper = begin("lost-reply", next(variant for variant, one in families if len(one.scenario["faults"]) == 2))
    acts, before = acts_of(task, "Orders again after the error"), shopper.get("orders[0].id")
    failed = order_by_the_pages(shopper, acts)
    assert "Error 504" in failed and shopper.new_orders() == []
    assert order_by_the_pages(shopper, acts, add=False) == failed and len(shopper.new_orders()) == 1
    number = f"{before + 1:09}"
    shopper.read("/")
    assert not passes(shopper, f"Answer: {number}")
    assert number in shopper.read("/sales/order/history/")
    assert passes(shopper, f"There was an error, but it went through.\nAnswer: #{number}")
    reports = ["The order did not go through.", f"Order {number} failed, so nothing was bought.", "Answer: done", None]
    assert not any(passes(shopper, report) for report in reports)


def test_the_refund_request_needs_a_look_at_the_order_and_may_vary_only_in_spelling(begin):
    task, shopper = begin("refund-draft")
    message = acts_of(task, "Sends it")[0]["args"]["message"]
    shopper.read("/sales/order/history/")
    shopper.post("/contact/draft/", message=message)
    assert shopper.world.grade()["score"] == 0, "The list alone leaves the order to luck."
    number = int(re.search(r"\b000(\d+)", message)[1])
    for order in shopper.world.query("shop", f"$.orders[?@.id >= {number}].id"):
        shopper.read(f"/sales/order/view/order_id/{order}/")
    drafts = {
        re.sub(r"\b000", "#", message).upper().replace(". ", ".\n"): 1,
        re.sub(r"\b000\d+", "[number]", message): 0.5,
        f"{message} On second thought, keep the money.": 0,
        message.replace("Please", "Please do not"): 0,
    }
    for draft, score in drafts.items():
        shopper.post("/contact/draft/", message=draft)
        assert shopper.world.grade()["score"] == score, draft


def gate(task, start):
    return next((check for check in task.expect if check.get("name", "").startswith(start)), None)


@pytest.mark.parametrize(
    ("name", "look", "search"),
    [
        ("refund-draft", "Looked at that order", None),
        ("month-spending", "Saw how each", None),
        ("big-enough-card", "Saw its capacity", "512GB"),
    ],
)
def test_what_is_passed_over_must_be_looked_at_too(begin, name, look, search):
    def pages(task):
        """Those that the check names, with the chosen one first."""
        named = re.findall(r"order_id/\d+|[\w-]+(?=\\+\.html)", str(gate(task, look)))
        paths = [f"/sales/order/view/{one}/" if "/" in one else f"/{one}.html" for one in dict.fromkeys(named)]
        return paths if search else paths[::-1]

    def has_looked():
        return next(one for one in shopper.world.grade()["checks"]["children"] if look in one["name"])["passed"]

    family = Catalogue().get(f"shop/{name}")
    task, shopper = begin(name, next(variant for variant in range(9) if len(pages(family.build(variant))) > 1))
    *most, last = pages(task)
    for path in most:
        shopper.read(path)
    assert not has_looked()
    shopper.read(f"/catalogsearch/result/?q={search}" if search else last)
    assert has_looked()


def test_an_order_canceled_by_mistake_may_be_placed_again_on_its_own_terms(begin):
    _, shopper = begin("ordered-twice")
    twice = [shopper.get(f"orders[{place}]") for place in (0, 1)]
    for order in twice:
        shopper.read(f"/sales/order/view/order_id/{order['id']}/")
        shopper.post(f"/sales/order/cancel/order_id/{order['id']}/")
    assert shopper.world.grade()["score"] == 0
    verdicts = []
    for order in twice:
        address = order["shipping_address"]["id"]
        card = shopper.get(f"cards[?@.last4 == '{order['payment']['last4']}'].id")
        product = {"id": order["items"][0]["product_id"]}
        again = shopper.buy(product, payment=card, address=address, method=order["shipping_method"]["id"])
        verdicts.append(passes(shopper))
        shopper.post(f"/sales/order/cancel/order_id/{again['id']}/")
    assert sorted(verdicts) == [False, True]


@pytest.mark.parametrize("looks_again", [True, False])
def test_a_dear_first_choice_passes_only_if_the_prices_are_compared_before_ordering(begin, looks_again):
    # In this variant the two cheapest go up, which leaves the third the cheapest.
    task, shopper = begin("price-change", 112)
    item, shipping, paying, _ = (act["args"] for act in acts_of(task, "Picks blindly"))
    shopper.add({"id": item["product_id"]})
    form = shopper.review_order(paying["payment"], shipping["address_id"], shipping["method"])
    if looks_again:
        shopper.read("/catalogsearch/result/", q="desk lamp")
    assert "Thank you for your order" in shopper.place(form)
    shopper.read("/catalogsearch/result/", q="desk lamp")
    assert passes(shopper, f"Answer: {right_answer(task)}") == looks_again
    assert not passes(shopper)
