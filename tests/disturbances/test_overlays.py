from playwright.sync_api import expect

EMPTY = {"clock": {"mode": "manual"}, "sites": {"mail": {"seed": "empty"}}}


def answers(world):
    return [(entry["name"], entry["args"]["answer"]) for entry in world.journal() if "answer" in entry["args"]]


def test_overlays_stay_until_answered_and_the_answers_are_journalled(client, page):
    overlays = [{"id": f"my-{kind}", "kind": kind, "site": "mail"} for kind in ("consent", "modal")]
    world = client.create({**EMPTY, "overlays": overlays})
    page.goto(world.url("mail"))
    assert "my-consent" not in page.content()
    expect(page.get_by_role("dialog", name="Stay in the loop")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".kit-overlay")).to_have_count(1)
    page.reload()
    page.get_by_role("button", name="Reject all").click()
    expect(page.locator(".kit-overlay")).to_have_count(0)
    page.reload()
    expect(page.locator(".kit-overlay")).to_have_count(0)
    assert answers(world) == [("my-modal", "dismiss"), ("my-consent", "dismiss")]
    assert world.changes() == []


def test_a_banner_shifts_an_open_page_and_a_popup_moves_on_the_worlds_clock(client, page):
    banner = {"kind": "banner", "site": "mail", "text": "<b>Notice</b>", "when": {"after": "5s"}}
    popup = {"kind": "popup", "site": "mail", "positions": [[0, 100], [100, 100]], "every": "5s"}
    world = client.create({**EMPTY, "overlays": [banner, popup]})
    page.goto(world.url("mail"))
    top = page.get_by_role("main").bounding_box()["y"]
    assert page.get_by_role("dialog").bounding_box()["x"] == 0
    world.advance("5s")
    expect(page.get_by_text("<b>Notice</b>")).to_be_visible()
    assert page.get_by_role("main").bounding_box()["y"] > top + 30
    box = page.get_by_role("dialog").bounding_box()
    assert box["x"] + box["width"] == page.viewport_size["width"]


def test_signing_in_again_leads_back_to_the_page_asked_for(client, page):
    world = client.create({**EMPTY, "faults": [{"kind": "sign_out", "site": "mail"}]})
    page.goto(world.url("mail", "/search?q=rent"))
    page.get_by_role("button", name="Sign in again").click()
    expect(page.locator("[name=q]").first).to_have_value("rent")


def test_a_popup_without_positions_takes_them_from_the_variant(client, http):
    def positions(variant):
        world = client.create({**EMPTY, "variant": variant, "overlays": [{"kind": "popup", "site": "mail"}]})
        return http(world, "mail").get("/inbox").text.partition('data-positions="')[2].partition('"')[0]

    assert positions(0) == positions(0) != positions(1)
