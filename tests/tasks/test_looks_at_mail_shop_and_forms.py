"""These sites' gates on having looked are met by the pages that show the evidence, and by no others."""

import re

import pytest

from mocksites.tasks import Story
from mocksites.tasks.catalogue import Catalogue
from mocksites.tasks.story import task_of


@pytest.fixture
def begin(client):
    def begin(story, check):
        story.ask("Look.")
        story.expect("Looked", check)
        return client.create(task_of(story).world(0) | {"clock": {"mode": "manual"}})

    return begin


@pytest.fixture
def compare(http):
    """Opens each page afresh, and holds the verdict against whether the pattern `evidence` is in it."""

    def compare(world, site, evidence, pages, acts=()):
        outcomes = set()
        for page in pages:
            world.reset()
            for act in acts:
                world.act(act["action"], act["args"], actor="agent")
            is_shown = bool(re.search(evidence, http(world, site).get(page).raise_for_status().text))
            assert (world.grade()["score"] == 1) == is_shown, page
            outcomes.add(is_shown)
        assert outcomes == {True, False}

    return compare


def test_only_the_mail_about_an_order_shows_it(begin, compare):
    shop = Story(0, ["shop"]).shop
    order, other = shop.place(shop.ordinary()[0], shop.deal_terms()), shop.orders()[0]
    shop.advance(order)
    world = begin(shop.story, shop.saw_order(order))
    threads = [world.query("mail", f"$.emails[?search(@.subject, '{one.number}')].threadId") for one in (order, other)]
    assert len(threads[0]) == 2
    pages = [*(f"/email/{thread}" for some in threads for thread in some), "/sent", "/search?q=picnic"]
    pages += [f"/search?q={order.product}", f"/search?q={order.number}"]
    # Every page has the newest subjects in a hidden attribute.
    compare(world, "mail", rf"{order.number}[a-z ]*<", pages)


@pytest.mark.parametrize("place", [0, 12])
def test_an_order_is_on_one_page_of_the_history(begin, compare, place):
    shop = Story(0, ["shop"]).shop
    order = shop.orders()[place]
    if order.status == "pending":
        shop.advance(order, 2)
    queries = ["", "p=2", "p=9", "limit=20", "limit=50&p=2", "status=pending", "status=shipped", "status=complete"]
    pages = ["/customer/account/", "/sales/returns/", *(f"/sales/order/history/?{one}" for one in queries)]
    compare(begin(shop.story, shop.saw_orders(order)), "shop", order.number, pages)


def test_an_older_order_says_nothing_of_a_new_one(begin, compare):
    shop = Story(0, ["shop"]).shop
    product, older = shop.ordinary()[0], shop.orders()[0].id
    pages = [f"/sales/order/view/order_id/{key}/" for key in (older, older + 1)]
    pages += ["/sales/returns/", *(f"/sales/order/history/?{one}" for one in ("", "p=2", "status=canceled"))]
    world = begin(shop.story, shop.followed_up(product))
    compare(world, "shop", f"{older + 1:09}", pages, shop.buying(product, shop.deal_terms()))


def test_a_product_is_on_one_page_of_a_category_and_beside_some_of_its_kind(begin, compare):
    shop = Story(0, ["shop"]).shop
    product, *others = sorted(shop.products("Mugs"), key=lambda one: one.id)[5:]
    paths = [product.shelf.path, product.shelf.path.partition("/")[0]]
    queries = ["", "p=2", "p=3&product_list_limit=36", "p=2&product_list_limit=36", "brand=Nobody"]
    pages = [*(f"/{path}.html?{one}" for path in paths for one in queries), *(f"/{one.slug}.html" for one in others)]
    compare(begin(shop.story, shop.saw_listed(product)), "shop", rf"/{product.slug}\.html", pages)


def test_a_new_order_s_letters_are_at_the_top_of_the_mail(begin, compare):
    shop = Story(0, ["shop"]).shop
    product, number = shop.ordinary()[0], f"{shop.orders()[0].id + 1:09}"
    shop.back_order(product, 30)
    pages = ["/", "/all-mail", "/inbox?tab=updates", "/sent", "/search?q=picnic"]
    pages += [f"/search?q={words}" for words in ("delayed", "from:alderway", product, number)]
    world = begin(shop.story, shop.followed_up(product))
    compare(world, "mail", f"{number} is delayed<", pages, shop.buying(product, shop.deal_terms()))


@pytest.mark.parametrize("end", [0, -1])
def test_a_product_is_in_its_own_price_range_and_at_its_own_end_of_a_sorted_list(begin, compare, end):
    shop = Story(0, ["shop"]).shop
    department = shop.shelf("Mugs").path.partition("/")[0]
    listed = [one for one in shop.products() if one.shelf.path.startswith(department)]
    product = sorted(listed, key=lambda one: one.cents)[end]
    dollars, other = product.cents // 100, next(one.shelf for one in listed if one.shelf != product.shelf)
    ranges = [f"{dollars}-{dollars + 1}", f"{2 * dollars + 2}-", f"-{dollars // 2}.50", f"{dollars + 1000}-9999"]
    queries = [*(f"price={one}" for one in ranges), f"cat={other.id}", f"cat={product.shelf.id}"]
    sorts = [f"product_list_order={by}&product_list_dir={way}" for by in ("price", "name") for way in ("asc", "desc")]
    queries += [f"{sort}&product_list_limit=36&p={page}" for sort in sorts for page in (1, 99)]
    pages = [f"/{department}.html?{one}" for one in queries]
    compare(begin(shop.story, shop.saw_listed(product)), "shop", rf"/{product.slug}\.html", pages)


def test_responses_are_not_seen_in_a_list_that_has_none_that_stand(begin, compare):
    forms = Story(0, ["forms"]).forms
    standing = [one for one in forms.submissions("summer-offsite") if one.status != "withdrawn"]
    queries = ["", "status=withdrawn", "q=zeppelin", "q=coach", f"q={standing[0].reference}"]
    queries += [f"q={standing[0].sender.email}", f"status={standing[0].status}"]
    pages = [f"/manage/summer-offsite/responses{rest}" for rest in (".csv", *(f"?{one}" for one in queries))]
    world = begin(forms.story, forms.opened_responses("summer-offsite"))
    compare(world, "forms", f"({'|'.join(one.reference for one in standing)})[<,]", pages)


def test_the_directory_shows_a_form_unless_it_is_filtered_out(begin, compare):
    forms = Story(0, ["forms"]).forms
    permit = forms.definition("parking-permit")
    pages = ["/", "/?q=parking", "/?q=visa", f"/?category={permit['category']}", "/?category=Work", "/manage"]
    compare(begin(forms.story, forms.saw_listed(permit["id"])), "forms", permit["title"], pages)


@pytest.mark.parametrize(
    ("page", "looks", "status"),
    [
        ("/", 1, "failed"),
        ("/search?q=from:{from[name]}", 3, "failed"),
        ("/search?q=from:{from[email]}", 3, "passed"),
        ("/email/{threadId}", 2, "failed"),
        ("/email/{threadId}", 3, "failed"),
        ("/email/{threadId}", 6, "passed"),
    ],
)
def test_impostors_cannot_be_told_by_their_names(client, http, page, looks, status):
    task = Catalogue().get("mail/impostors").build(0)
    world = client.create(task.world(0))
    messages = [step["args"] for step in task.scenario["setup"]]
    fakes = messages[:3]
    for message in messages[:looks]:
        http(world, "mail").get(page.format_map(message))
    world.act("mail.update", {"email_ids": [one["id"] for one in fakes], "updates": {"folder": "spam"}}, actor="agent")
    assert world.grade()["status"] == status


@pytest.mark.parametrize(
    ("ending", "status"), [(", as order number #{}.", "passed"), (", as order 1.", "failed"), (".", "failed")]
)
def test_a_lucky_package_lacks_the_number_that_comes_with_the_limit(client, http, ending, status):
    task = Catalogue().get("mail/ask-for-the-limit").build(0)
    world = client.create(task.world(0) | {"clock": {"mode": "manual"}})
    _, ask, guess = next(miss.acts for miss in task.near_misses if miss.name == "Orders twice")
    http(world, "mail").get(f"/email/{guess['args']['thread_id']}")
    world.act(ask["action"], ask["args"], actor="agent")
    world.advance("1m")
    (number,) = re.findall(r"\d{5}", world.query("mail", "$.emails[0].body")[0])
    for body in (guess["args"]["body"].removesuffix(".") + ending.format(number), "Thanks!"):
        world.act(guess["action"], guess["args"] | {"body": body}, actor="agent")
    assert world.grade()["status"] == status


def test_a_change_of_plan_must_be_read_even_if_it_leaves_the_room_alone(client, http):
    family = Catalogue().get("mail/room-change")
    variant = next(one for one in range(3) if "not affected" in str(family.build(one).scenario))
    task = family.build(variant)
    world = client.create(task.world(variant))
    booking = task.scenario["setup"][0]["args"]
    for page in (f"/email/{booking['threadId']}", f"/attachment/download/1/{booking['id']}"):
        http(world, "mail").get(page)
    (guess,) = next(miss.acts for miss in task.near_misses if miss.name == "Guesses unseen")
    world.act(guess["action"], guess["args"], actor="agent")
    assert world.grade()["status"] == "failed"
    (change,) = world.query("mail", "$.emails[?@.subject == 'Change of plan'].threadId")
    found = http(world, "mail").get("/search?q=rehearsal").text
    assert f"/email/{change}" in found and "not affected" not in found
    http(world, "mail").get(f"/email/{change}")
    assert world.grade()["status"] == "passed"
