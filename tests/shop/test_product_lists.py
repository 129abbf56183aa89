"""A list of products is graded on its address, which must pass just when its page lists the right products."""

import pytest

from mocksites.sites.shop.authoring.searching import found_by
from mocksites.tasks import Story
from tests.shop.conftest import Shopper

SEARCH = "/catalogsearch/result/"


@pytest.mark.parametrize("query", ["desk lamps", "Boots", "ketle"])
def test_authors_find_what_the_search_page_does(shopper, seed, query):
    pages = [shopper.listed(SEARCH, q=query, product_list_limit=36, p=number) for number in (1, 2, 3)]
    assert {product["id"] for product in found_by(seed, query)} == {key for page in pages for key in page} != set()


def test_a_list_passes_by_category_or_by_search_and_with_no_further_filter(client, http):
    shop, name = Story(0, ["shop"]).shop, "Desk Lamps"
    shelf = shop.shelf(name)
    listed = shop.showing_shelf(shelf, "price", cents=range(2525, 9051))
    expect = [listed, shop.showing_prices(2525, 9050), shop.showing_order("price", descending=True)]
    world = client.create({"seed": "company", "expect": expect})
    shopper = Shopper(world, http(world, "shop"))

    def visit(path, **query):
        listed = shopper.listed(path, price="25.25-90.5", product_list_order="price", product_list_limit=36, **query)
        return set(listed), world.grade()["status"] == "passed"

    page = f"/{shelf.path}.html"
    right, passed = visit(page, product_list_dir="desc")
    assert right and passed
    assert visit(f"/{shelf.path.split('/')[0]}.html", cat=shelf.id, product_list_dir="desc") == (right, True)
    assert visit(page, cat=shelf.id + 1, product_list_dir="desc") == (set(), False)
    assert visit(SEARCH, q=name.lower()[:-1], cat=shelf.id) == (right, True)
    for words in (name, *name.split(), "design"):
        listed, passed = visit(SEARCH, q=words)
        assert passed == (listed == right)
    wrong = [{"product_list_dir": "asc"}, {"rating": 4}, {"in_stock": 1}, {"brand": "Tern"}, {"p": 2}, {"cat": 1}]
    assert not any(visit(SEARCH, **{"q": name, "cat": shelf.id, **more})[1] for more in wrong)
    assert not visit(page)[1] and not visit(page, q=name)[1]


def test_an_open_end_of_a_price_range_may_be_filled_with_one_that_bars_nothing(client):
    shop, world = Story(0, ["shop"]).shop, client.create({"seed": "company"})
    ranges = {
        (None, 4000): {"-40": 1, "0-40.00": 1, "5-40": 0, "-400": 0, "40-": 0},
        (1905, None): {"19.05-": 1, "19.05-9999": 1, "19.5-": 0, "19.05-99": 0},
    }
    for ends, scores in ranges.items():
        check = shop.showing_prices(*ends)
        graded = {one: world.grade(url=world.url("shop", f"/?price={one}"), expect=check)["score"] for one in scores}
        assert graded == scores
