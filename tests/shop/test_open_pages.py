from playwright.sync_api import expect

from mocksites.fixtures.tasks.shop._goods import shelf


def test_an_open_product_page_follows_the_market_and_keeps_the_customers_choices(page, shopper):
    shirt = next(product for product in shelf(0, "T-Shirts") if product["stock"] > 9)
    color = shirt["options"][0]["values"][1]["label"]
    page.goto(shopper.world.url("shop", f"/{shirt['slug']}.html"))
    page.get_by_role("radio", name=color).check()
    page.get_by_label("Qty").fill("2")
    page.get_by_label("Summary").fill("Half typed")
    buy = page.get_by_role("region", name="Buy this product")

    shopper.happen("set_price", shirt, price_cents=4000)
    shopper.happen("set_stock", shirt, stock=3)
    shopper.happen("start_sale", product_ids=[shirt["id"]], percent_off=25, lasts="10m")
    expect(buy).to_contain_text("Flash sale ends in 00:10:00")
    expect(buy).to_contain_text("$30.00")
    expect(buy).to_contain_text("Only 3 left")
    shopper.world.advance("10m")
    shopper.happen("sell", shirt, quantity=3)
    expect(buy.get_by_role("button", name="Add to Cart")).to_be_disabled()
    expect(buy).not_to_contain_text("$30.00")

    expect(page.get_by_role("radio", name=color)).to_be_checked()
    assert page.locator("#picture").get_attribute("src").endswith(f"color={color}")
    expect(page.get_by_label("Qty")).to_have_value("2")
    expect(page.get_by_label("Summary")).to_have_value("Half typed")


def test_a_double_click_orders_once_and_the_open_order_then_ships(page, shopper, lamp):
    shopper.add(lamp)
    shopper.review_order()
    page.goto(shopper.world.url("shop", "/checkout/review/"))
    page.get_by_role("button", name="Place Order").dblclick()
    page.get_by_role("link", name="View Order").click()
    expect(page.locator("#standing")).to_contain_text("Paid")
    shopper.world.advance("2h")
    expect(page.locator("#standing")).to_contain_text("Shipped")
    expect(page.get_by_role("button", name="Cancel Order")).to_have_count(0)
    assert len(shopper.new_orders()) == 1


def test_enter_in_a_quantity_updates_the_cart_and_removes_nothing(page, shopper, lamp):
    shopper.add(lamp)
    page.goto(shopper.world.url("shop", "/checkout/cart"))
    page.get_by_label("Quantity of").fill("3")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Your cart was updated")).to_be_visible()
    assert shopper.get("cart[0].quantity") == 3


def test_a_list_stays_where_it_was_after_a_wish(page, shopper):
    page.goto(shopper.world.url("shop", "/office.html"))
    with page.expect_navigation():
        page.get_by_role("button", name="Add to Wish List").last.click()
    expect(page.get_by_role("button", name="Remove from Wish List").last).to_be_in_viewport()


def test_an_address_added_during_checkout_is_the_one_chosen(page, shopper, lamp):
    shopper.add(lamp)
    page.goto(shopper.world.url("shop", "/checkout/"))
    page.get_by_role("link", name="New address").click()
    for label, text in {"Phone": "503 555 0101", "Street": "7 Pier Road", "City": "Salem", "ZIP": "97301"}.items():
        page.get_by_label(label).fill(text)
    page.get_by_label("State", exact=True).select_option(label="Oregon")
    page.get_by_role("button", name="Save Address").click()
    expect(page.get_by_role("radio", name="7 Pier Road")).to_be_checked()


def test_typing_in_the_contact_form_saves_a_draft(page, shopper):
    page.goto(shopper.world.url("shop", "/contact"))
    page.get_by_label("on your mind").fill("Not sent yet")
    expect(page.locator("[data-autosave-status]")).to_have_text("Draft saved")
    page.evaluate("mocksites.refresh()")
    expect(page.locator("[data-autosave-status]")).to_have_text("Draft saved")
    assert shopper.get("contact_draft.message") == "Not sent yet" and shopper.get("messages") == []
