"""Careless use, and the authoring's steps, in Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from mocksites.episodes.certify.certification import Settings
from mocksites.episodes.certify.checker import Checker
from mocksites.tasks.catalogue import Catalogue


def test_a_large_payment_by_keyboard_survives_news_a_reload_and_back_and_is_made_once(
    page, world, payee, balance, mailed_code
):
    before = balance("acct_operating")
    page.goto(world.url("bank", f"/payees/{payee}/pay"))
    page.get_by_label("From").focus()
    page.keyboard.type("Oper")
    page.keyboard.press("Tab")
    page.keyboard.type("6,000")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.get_by_label("Security code")).to_be_focused()
    page.keyboard.type(mailed_code())
    world.act("bank.put_transaction", {"account_id": "acct_operating", "cents": 100, "description": "Interest"})
    page.reload()
    expect(page.get_by_label("Security code")).to_have_value(mailed_code())
    with page.expect_navigation():
        page.get_by_role("button", name="Send payment").dblclick()
    expect(page.get_by_role("region", name="Receipt")).to_contain_text("$6,000.00")
    page.go_back()
    with page.expect_navigation():
        page.get_by_role("button", name="Send payment").click()
    assert balance("acct_operating") == before + 100 - 600_000


def test_the_form_that_asks_for_a_code_is_not_put_out_of_date_by_the_clock_alone(page, world):
    page.goto(world.url("bank", "/payees/new"))
    page.get_by_label("Name", exact=True).fill("Dunmore Signs")
    page.get_by_label("Account number").fill("3836680480")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.get_by_label("Security code")).to_be_visible()
    with page.expect_response(lambda response: response.status == 204):
        world.advance("5s")
    page.evaluate("mocksites.refresh()")
    bar = page.get_by_text("This page is out of date.")
    expect(bar).to_have_count(0)
    world.act("bank.put_transaction", {"account_id": "acct_operating", "cents": 100, "description": "Interest"})
    expect(bar).to_be_visible()


@pytest.mark.slow
def test_the_steps_that_no_family_uses_are_certified(client, chromium):
    [family] = Catalogue().select([str(Path(__file__).parent / "stories/tour.py")])
    with Checker(client) as checker:
        [certificate] = checker.certify([(family, 0)], Settings(timeout=30))
    expect.set_options(timeout=None)
    assert not certificate.problems, "\n".join(certificate.problems)
