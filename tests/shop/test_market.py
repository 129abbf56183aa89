import re
from pathlib import Path

import pytest
import yaml

from mocksites import ClientError
from mocksites.sites.shop import site

MANUAL = (Path(__file__).parents[2] / "docs/sites/shop.md").read_text(encoding="utf-8")


def test_a_sale_holds_from_its_start_to_its_end(shopper, lamp):
    shopper.happen("set_price", lamp, price_cents=4999)
    shopper.happen("start_sale", product_ids=[lamp["id"]], percent_off=30, starts_in="1m", lasts="5m")
    assert "Starts in" in shopper.read("/deals")
    prices = []
    for wait in (59, 1, 299, 1):
        shopper.world.advance(wait)
        prices.append(re.search(rf"{lamp['sku']} (\S+)", shopper.read(f"/{lamp['slug']}.html"))[1])
    assert prices == ["$49.99", "$34.99", "$34.99", "$49.99"]


def test_a_sale_price_in_the_cart_does_not_outlast_the_sale(shopper, lamp):
    shopper.happen("start_sale", product_ids=[lamp["id"]], percent_off=30, lasts="5m")
    shopper.add(lamp)
    form = shopper.review_order()
    shopper.world.advance("5m")
    assert "has gone up" in shopper.place(form) and shopper.new_orders() == []


def test_batches_come_run_down_and_end(shopper, lamp):
    shopper.happen("release_in_batches", lamp, quantity=5, batches=2, first_in=60, every=300, open_for=100)
    stock = []
    for wait in (59, 1, 50, 50, 200, 100, 3600):
        shopper.world.advance(wait)
        stock.append(shopper.stock(lamp))
        if len(stock) == 2:
            assert "limited to 1 per order" in shopper.add(lamp, 2)
    assert stock == [0, 5, 3, 0, 5, 0, 0]
    assert "next batch" not in shopper.read(f"/{lamp['slug']}.html")


def test_the_agent_cannot_move_the_market(shopper, lamp):
    with pytest.raises(ClientError):
        shopper.world.act("shop.set_price", {"product_id": lamp["id"], "price_cents": 1}, actor="agent")


def test_the_manuals_scenario_moves_prices_and_stock_the_same_way_each_time(open_shop):
    scenario = yaml.safe_load(re.search(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[1])
    runs = []
    for shopper in (open_shop(**scenario), open_shop(**scenario)):
        shopper.world.advance("3m")
        assert {event["status"] for event in shopper.world.events()} == {"fired"}
        runs.append([change["after"] for change in shopper.world.changes() if change["table"] == "products"])
    assert runs[0] == runs[1] and len(runs[0]) > 50


def test_the_manual_names_every_action():
    assert [name for name in site.actions if f"`{name}`" not in MANUAL] == []


def test_a_new_description_and_a_strangers_review_show_as_text(shopper, lamp):
    shopper.happen("set_description", lamp, description="Now <b>brighter</b>.")
    shopper.happen("receive_review", lamp, rating=2, nickname="Admin", title="Notice", text="Buy <i>another</i>.")
    page = shopper.read(f"/{lamp['slug']}.html")
    assert "Now <b>brighter</b>." in page and "Buy <i>another</i>." in page
