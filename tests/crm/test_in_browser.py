"""Dragging, and two people at one record, in Chromium."""

from playwright.sync_api import expect


def test_a_drag_outlasts_a_live_update_and_can_be_given_up(page, world, add, table):
    key = add("opportunities", name="Roof")
    page.goto(world.url("crm", "/board"))
    lane = page.get_by_role("region", name="Proposal", exact=True)

    def hold():
        page.locator(f"#card-{key} a").first.hover()
        page.mouse.down()
        box = lane.bounding_box()
        page.mouse.move(box["x"] + 60, box["y"] + 200, steps=3)

    hold()
    page.keyboard.press("Escape")
    page.mouse.up()
    assert table("opportunities")[0]["stage"] == "Prospecting"
    hold()
    add("opportunities", name="Porch")
    expect(page.get_by_role("link", name="Porch")).to_be_visible(timeout=30_000)
    with page.expect_navigation():
        page.mouse.up()
    expect(lane.get_by_role("link", name="Roof")).to_be_visible()
    assert [one["stage"] for one in table("opportunities")] == ["Proposal", "Prospecting"]


def test_a_colleagues_edit_survives_a_save_and_one_to_the_same_field_warns(page, world, add, table):
    key = add("opportunities", amount=100)

    def save(amount, **theirs):
        page.get_by_role("textbox", name="Amount").fill(amount)
        world.act("crm.edit", {"kind": "opportunities", "id": key, "fields": theirs})
        with page.expect_navigation():
            page.keyboard.press("Enter")
        return [table("opportunities")[0][name] for name in ("amount", "nextStep")]

    page.goto(world.url("crm", f"/edit/opportunities/{key}"))
    assert save("200", nextStep="Call") == [200, "Call"]
    page.goto(world.url("crm", f"/opportunities?edit=amount.{key}"))
    page.get_by_role("textbox", name="Amount").fill("300")
    world.act("crm.edit", {"kind": "opportunities", "id": key, "fields": {"amount": 250}})
    page.keyboard.press("Enter")
    expect(page.get_by_text("someone changed this")).to_be_visible(timeout=30_000)
    expect(page.get_by_role("textbox", name="Amount")).to_have_value("300")
    assert table("opportunities")[0]["amount"] == 250
