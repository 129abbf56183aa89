import pytest

from mocksites.seeds.shop.customer import EMAIL, PASSWORD

ADDRESS = {
    "first_name": "Mira",
    "last_name": "Okafor",
    "street1": "7 Pier Road",
    "street2": "Unit 4",
    "city": "Salem",
    "state": "OR",
    "zip": "97301",
    "phone": "503 555 0101",
}
CARD = {"number": "4000 0000 0000 0002", "holder": "M Okafor", "month": 3, "year": 2026, "security_code": "123"}
REVIEW = {"rating": 4, "nickname": "Mira", "title": "<b>Bright</b>", "text": "Good.\r\nReally."}
MESSAGE = {"name": "Mira", "email": EMAIL, "phone": "", "message": "Where is my parcel?"}


def test_signing_in_returns_to_the_page_that_asked_for_it(shopper, lamp):
    shopper.post("/customer/account/logout/")
    assert "Sign in to see" in shopper.add(lamp) and shopper.get("cart") == []
    form = shopper.http.get("/sales/order/history/?p=2").url.raw_path.decode()
    assert "do not match" in shopper.post(form, email=EMAIL, password="guess")
    assert "Orders 11–20" in shopper.post(form, email=EMAIL.upper(), password=PASSWORD)


def test_signing_in_never_leads_off_the_site(shopper):
    answer = shopper.http.get("/customer/account/login/?next=//elsewhere.example", follow_redirects=False)
    assert answer.headers["Location"].endswith("/customer/account/")


def test_a_new_password_replaces_the_old(shopper):
    edit = "/customer/account/edit/"
    assert "not your current password" in shopper.post(edit, current_password="guess", new_password="long enough")
    shopper.post(edit, current_password=PASSWORD, new_password="long enough")
    shopper.post("/customer/account/logout/")
    assert "do not match" in shopper.post("/customer/account/login/", email=EMAIL, password=PASSWORD)
    assert "Recent Orders" in shopper.post("/customer/account/login/", email=EMAIL, password="long enough")


def test_editing_an_address_leaves_placed_orders_alone(shopper, lamp):
    order = shopper.buy(lamp)
    assert "7 Pier Road Unit 4 Salem, Oregon 97301" in shopper.post("/customer/address/edit/id/1/", ADDRESS)
    assert "Pier Road" not in shopper.read(f"/sales/order/view/order_id/{order['id']}/")


def test_a_new_address_can_become_one_default_and_a_default_cannot_be_deleted(shopper):
    shopper.post("/customer/address/new/", ADDRESS, default_shipping="on")
    assert (shopper.get("customer.default_billing_id"), shopper.get("customer.default_shipping_id")) == (1, 4)
    assert "Choose another default" in shopper.post("/customer/address/delete/id/4/")
    shopper.post("/customer/address/delete/id/2/")
    assert [address["id"] for address in shopper.get("addresses")] == [1, 3, 4]


@pytest.mark.parametrize(
    ("path", "fields", "wrong", "complaint", "kept"),
    [
        ("/customer/address/new/", ADDRESS, {"zip": "9730"}, "Enter a ZIP code", "7 Pier Road"),
        ("/customer/address/new/", ADDRESS, {"state": "XX"}, "Choose a state", "Unit 4"),
        ("/vault/cards/new/", CARD, {"number": "4000 0000 0000 0003"}, "number is not valid", "M Okafor"),
        ("/vault/cards/new/", CARD, {"month": 2}, "still to come", "M Okafor"),
        ("/contact/", MESSAGE, {"email": "mira@"}, "Enter an email address", "Where is my parcel?"),
        ("/{slug}.html", REVIEW, {"rating": 6}, "1 to 5 stars", "Really."),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_typed(shopper, lamp, path, fields, wrong, complaint, kept):
    answer = shopper.http.post(path.format(**lamp), data=fields | wrong)
    assert answer.status_code == 422 and complaint in answer.text and kept in answer.text
    assert shopper.world.changes() == []


def test_a_saved_card_keeps_only_its_last_digits(shopper):
    assert "ending in 0002" in shopper.post("/vault/cards/new/", CARD)
    assert "4000" not in str(shopper.get("cards[-1]"))
    assert "already saved" in shopper.post("/vault/cards/new/", CARD)
    assert "ending in 0002" not in shopper.post("/vault/cards/delete/id/5/")


def test_a_review_appears_first_as_plain_text_and_only_its_author_deletes_it(shopper, lamp):
    path = f"/{lamp['slug']}.html"
    page = shopper.http.post(path, data=REVIEW).text
    assert "&lt;b&gt;Bright&lt;/b&gt;" in page.split("<article")[1]
    review = shopper.get("reviews[-1]")
    assert (review["product_id"], review["rating"], review["text"]) == (lamp["id"], 4, "Good.\nReally.")
    assert "already reviewed" in shopper.post(path, REVIEW)
    assert "only delete your own" in shopper.post("/review/customer/delete/id/1/")
    assert "written no reviews" in shopper.post(f"/review/customer/delete/id/{review['id']}/")


def test_the_wish_list_holds_a_product_once(shopper, lamp):
    for _ in range(2):
        shopper.post(f"/wishlist/add/product/{lamp['id']}/")
    assert shopper.listed("/wishlist/").count(lamp["id"]) == 1
    shopper.post(f"/wishlist/remove/product/{lamp['id']}/")
    assert lamp["id"] not in shopper.listed("/wishlist/")


def test_the_newsletter_is_one_subscription_however_it_is_made(shopper):
    shopper.post("/newsletter/subscriber/new/", email=EMAIL.upper())
    shopper.post("/newsletter/manage/", subscribed="on")
    assert [one["email"] for one in shopper.get("subscriptions")] == [EMAIL]
    shopper.post("/newsletter/manage/")
    assert shopper.get("subscriptions") == []


def test_a_contact_draft_is_kept_until_it_is_sent(shopper):
    shopper.post("/contact/draft/", MESSAGE)
    assert shopper.get("contact_draft") == MESSAGE and shopper.get("messages") == []
    assert MESSAGE["message"] in shopper.read("/contact")
    shopper.post("/contact/", MESSAGE)
    assert (shopper.get("contact_draft.message"), shopper.get("messages[0].message")) == ("", MESSAGE["message"])


def test_every_form_survives_being_refused_by_a_rule(open_shop, lamp, seed):
    pending, delivered = seed["orders"][0]["id"], seed["orders"][4]["id"]
    forms = {
        "add_to_cart": (f"/checkout/cart/add/product/{lamp['id']}/", {"qty": 1}),
        "update_cart": ("/checkout/cart/update/", {"qty.1": 2}),
        "apply_coupon": ("/checkout/cart/coupon/", {"code": "THANKS5"}),
        "choose_shipping": ("/checkout/", {"address_id": 1, "method": "flat"}),
        "choose_payment": ("/checkout/payment/", {"payment": 1, "billing_address_id": 1}),
        "cancel_order": (f"/sales/order/cancel/order_id/{pending}/", {}),
        "reorder": (f"/sales/order/reorder/order_id/{pending}/", {}),
        "request_return": (f"/sales/order/return/order_id/{delivered}/", {"qty.0": 1, "reason": "Wrong size"}),
        "write_review": (f"/{lamp['slug']}.html", REVIEW),
        "save_address": ("/customer/address/new/", ADDRESS),
        "add_card": ("/vault/cards/new/", CARD),
        "update_account": ("/customer/account/edit/", ADDRESS | {"email": EMAIL}),
        "send_message": ("/contact/", MESSAGE),
        "set_subscription": ("/newsletter/manage/", {}),
    }
    shopper = open_shop(
        rules=[{"action": f"shop.{name}", "message": f"Not {name}."} for name in [*forms, "place_order"]]
    )
    shopper.happen("add_to_cart", lamp)
    shopper.happen("choose_shipping", address_id=1, method="flat")
    for name, (path, fields) in forms.items():
        assert f"Not {name}." in shopper.post(path, fields)
    assert "Not place_order." in shopper.place(shopper.review_order())
