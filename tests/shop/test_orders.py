import io
import re

import pytest
from pypdf import PdfReader

from mocksites import ClientError
from mocksites.sites.shop.wording import money
from mocksites.tasks import seeded


def pdf_text(content):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages).split())


def news(shopper):
    return [email["subject"].split(" ", 3)[3] for email in shopper.mail()]


def test_an_order_travels_to_the_door_and_each_step_is_mailed(shopper, lamp):
    order = shopper.buy(lamp, method="express")
    statuses = []
    for wait in ("119m", "1m", "47h", "1h"):
        shopper.world.advance(wait)
        statuses.append(shopper.get("orders[0].status"))
    assert statuses == ["paid", "shipped", "shipped", "complete"]
    assert news(shopper) == ["is confirmed", "has shipped", "was delivered"]
    tracking = shopper.read(f"/sales/order/track/order_id/{order['id']}/")
    assert shopper.get("orders[0].tracking_number") in tracking and "Delivered Mar 4, 2026, 11:00" in tracking
    (invoice,) = shopper.mail()[1]["attachments"]
    assert money(order["total_cents"]) in pdf_text(shopper.world.read_file(invoice["url"].split("/")[-1]))


def test_a_link_in_the_mail_leads_back_to_the_order(shopper, http, lamp):
    order = shopper.buy(lamp)
    thread = http(shopper.world, "mail").get(f"/email/{shopper.mail()[0]['threadId']}")
    address = re.search(r'href="([^"]+/sales/order/view/[^"]+)"', thread.text)[1]
    assert f"Order #{order['number']}" in shopper.read(address)


def test_only_a_paid_order_has_an_invoice(shopper, seed):
    order = next(order for order in seed["orders"] if order["status"] == "complete")
    invoice = shopper.http.get(f"/sales/order/invoice/order_id/{order['id']}/")
    assert f"invoice-{order['number']}.pdf" in invoice.headers["Content-Disposition"]
    text = pdf_text(invoice.content)
    assert all(item["sku"] in text for item in order["items"]) and f"Grand Total {money(order['total_cents'])}" in text
    assert shopper.http.get(f"/sales/order/invoice/order_id/{seed['orders'][0]['id']}/").status_code == 404


def test_canceling_restocks_refunds_and_stops_the_shipment(shopper, lamp):
    order = shopper.buy(lamp, 2)
    cancel = f"/sales/order/cancel/order_id/{order['id']}/"
    shopper.post(cancel)
    assert "already canceled" in shopper.post(cancel)
    shopper.world.advance("10d")
    assert shopper.get("orders[0].status") == "canceled" and shopper.stock(lamp) == lamp["stock"]
    assert news(shopper) == ["is confirmed", "was canceled"]
    assert f"refunded {money(order['total_cents'])}" in shopper.mail()[1]["body"]


def test_a_shipped_order_cannot_be_canceled(shopper, seed):
    order = next(order for order in seed["orders"] if order["status"] == "shipped")
    assert "Cancel Order" not in shopper.read(f"/sales/order/view/order_id/{order['id']}/")
    assert "cannot be canceled" in shopper.post(f"/sales/order/cancel/order_id/{order['id']}/")


def test_an_order_paid_by_check_waits(shopper, lamp):
    order = shopper.buy(lamp, payment="check")
    shopper.world.advance("10d")
    assert shopper.get("orders[0].status") == "pending"
    assert shopper.happen("advance_order", order_id=order["id"])["status"] == "paid"


def test_a_back_order_looks_in_stock_until_it_is_paid_for(open_shop, lamp):
    shopper = open_shop(sites={"shop": {"hidden": {"backorders": [{"product_id": lamp["id"], "days": 30}]}}})
    page = shopper.read(f"/{lamp['slug']}.html")
    assert "In stock" in page and "back-order" not in page
    order = shopper.buy(lamp)
    assert "We expect to ship on Apr 1, 2026" in shopper.read(f"/sales/order/view/order_id/{order['id']}/")
    shopper.world.advance("29d")
    assert news(shopper) == ["is confirmed", "is delayed"]
    shopper.world.advance("1d")
    assert shopper.get("orders[0].status") == "shipped"


def test_a_return_refunds_what_was_paid_and_no_more(shopper, lamp, honey):
    shopper.add(honey)
    order = shopper.buy(lamp, 3)
    path = f"/sales/order/return/order_id/{order['id']}/"

    def send_back(line, quantity):
        return shopper.post(path, {"qty.0": "", f"qty.{line}": quantity}, reason="Does not work")

    assert "can be returned" in send_back(1, 1)
    shopper.world.advance("6d")
    assert "cannot return that many" in send_back(0, 1), "groceries stay"
    assert "is registered" in send_back(1, 1)
    assert "cannot return that many" in send_back(1, 3)
    assert "is registered" in send_back(1, 2)
    shopper.world.advance("3d")
    made = shopper.get("returns")[:2]
    assert sum(one["refund_cents"] for one in made) == 3 * lamp["price_cents"] + order["tax_cents"]
    assert {one["status"] for one in made} == {"refunded"} and news(shopper).count("has a refund") == 2


def test_the_return_window_closes(shopper, lamp):
    order = shopper.buy(lamp, method="overnight")
    path = f"/sales/order/view/order_id/{order['id']}/"
    shopper.world.advance("31d")
    assert "Return Items" in shopper.read(path)
    shopper.world.advance("1d")
    assert "Return Items" not in shopper.read(path) and "window closed on Apr 2, 2026" in shopper.read(path)


def test_reordering_uses_todays_prices_and_says_what_it_left_out(shopper):
    order = next(order for order in seeded("shop", 0).data["orders"] if len(order["items"]) == 2)
    gone, kept = order["items"]
    shopper.happen("set_stock", product_id=gone["product_id"], stock=0)
    page = shopper.post(f"/sales/order/reorder/order_id/{order['id']}/")
    assert f"{gone['name']} is out of stock" in page and "Accept New Price" not in page
    assert [(item["product_id"], item["options"]) for item in shopper.get("cart")] == [
        (kept["product_id"], kept["options"])
    ]


def test_history_is_paged_and_filtered(shopper, seed):
    def numbers(**query):
        return re.findall(r"\b0000\d{5}\b", shopper.read("/sales/order/history/", **query))

    assert numbers(p=2) == [order["number"] for order in seed["orders"][10:20]]
    assert numbers(status="canceled") == [order["number"] for order in seed["orders"] if order["status"] == "canceled"]
    assert "no orders with this status" in shopper.read("/sales/order/history/", status="backordered")


def only_order(order):
    return {"shop": {"data": {"session": {"signed_in": True}, "orders": [order]}}}


def test_a_time_with_an_offset_is_shown_on_its_day_in_utc_and_a_discount_needs_no_code(open_shop, seed):
    step = {"time": "2026-02-02T23:00:00-08:00", "status": "pending", "text": "Placed"}
    order = {**seed["orders"][0], "history": [step], "discount_cents": 100, "coupon_code": None}
    shopper = open_shop(sites=only_order(order))
    assert "Placed Feb 3, 2026, 07:00 UTC" in shopper.read(f"/sales/order/track/order_id/{order['id']}/")
    assert "Discount -$1.00" in shopper.read(f"/sales/order/view/order_id/{order['id']}/")


@pytest.mark.parametrize("time", ["9999-12-31T23:00:00Z", "0001-01-01T00:00:00+05:00", "2026-02-02t09:00:00z"])
def test_a_time_that_pages_could_not_show_is_refused_with_its_place(open_shop, seed, time):
    order = {**seed["orders"][0], "history": [{"time": time, "status": "complete", "text": "Delivered"}]}
    with pytest.raises(ClientError) as refused:
        open_shop(sites=only_order(order))
    assert refused.value.path.endswith("data.orders[0].history[0].time")
