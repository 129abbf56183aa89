"""The seat map's canvas, in Chromium."""

from playwright.sync_api import expect


def test_the_map_zooms_pans_and_picks_and_keeps_its_place_while_the_page_changes(page, world, arrange):
    page.goto(world.url("tickets", "/seats.html?concertId=gig"))
    canvas, basket = page.locator("canvas"), page.get_by_role("region", name="Your seats")
    expect(canvas).to_have_attribute("data-shows", "sections")
    box = canvas.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tip_at(right, down):
        page.mouse.move(x + right, y + down)
        return page.locator("#tip")

    # The second click must not pick the seat that the zoom brings under it.
    page.mouse.dblclick(x - 10, y - 30)
    expect(canvas).to_have_attribute("data-shows", "seats")
    expect(tip_at(-50, 0)).to_have_text("Stalls, row B, seat 1 · $43")
    page.mouse.click(x - 50, y)
    expect(basket.get_by_role("button")).to_have_text(["Stalls B1"])

    arrange("take_seats", concert_id="gig", seat_ids=["st_B2"])
    expect(page.get_by_role("button", name="Select Stalls, row B, seat 2")).to_have_count(0)
    expect(tip_at(50, 0)).to_have_text("Stalls, row B, seat 2 · taken")

    page.mouse.down()
    page.mouse.move(x + 150, y, steps=2)
    page.mouse.up()
    with page.expect_navigation():
        page.get_by_role("button", name="Select Stalls, row A, seat 1").press("Enter")
    expect(page.get_by_role("button", name="Remove Stalls, row A, seat 1")).to_be_focused()
    expect(canvas).to_have_attribute("data-shows", "seats")
    expect(tip_at(50, 0)).to_have_text("Stalls, row B, seat 1 · yours")
    canvas.press("0")
    expect(canvas).to_have_attribute("data-shows", "sections")
    page.mouse.wheel(0, -400)
    expect(canvas).to_have_attribute("data-shows", "seats")

    expect(page.get_by_role("link", name="2 seats held")).to_contain_text("00:10:00")
    world.advance("10m")
    expect(page.get_by_text("Your hold ran out")).to_be_visible()
    # Their form has controls named `remove`, which hide the method by which a live update would take it away.
    expect(basket.get_by_role("button")).to_have_count(0)
