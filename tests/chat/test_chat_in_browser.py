from playwright.sync_api import expect


def test_messages_stream_in_without_moving_what_is_read_or_typed(page, world, deliver):
    keys = [deliver(f"Line {number}", sender=f"u{2 + number % 2}") for number in range(28)]
    page.goto(world.url("chat", "/channel/general"))
    stream, box = page.get_by_role("region", name="Messages"), page.get_by_role("textbox", name="Message #general")
    page.keyboard.type("Half a thought")
    deliver("Followed")
    expect(page.get_by_text("Followed")).to_be_in_viewport()

    read = page.locator(f"#main-{keys[5]}")
    stream.evaluate("(box) => (box.scrollTop = 300)")
    top = read.bounding_box()["y"]
    world.act("chat.edit", {"message_id": "m1", "content": "Longer\n" * 5}, user="u2")
    deliver("Unseen")
    more = page.get_by_role("button", name="New messages")
    expect(more).to_be_visible()
    assert abs(read.bounding_box()["y"] - top) < 1.5
    expect(box).to_be_focused()

    read.hover()
    with page.expect_navigation():
        read.get_by_role("button", name="Save for later").click()
    assert abs(read.bounding_box()["y"] - top) < 1.5
    expect(box).to_have_value("Half a thought")
    with page.expect_navigation():
        box.press("Enter")
    expect(stream.get_by_text("Half a thought")).to_be_in_viewport()
    page.go_back()
    expect(box).to_have_value("")


def test_a_message_is_written_and_mended_by_keyboard(page, world, stored):
    page.goto(world.url("chat", "/dm/d1"))
    keys, suggestions = page.keyboard, page.get_by_role("listbox", name="Suggestions")
    keys.press("Enter")
    keys.type("Ask @an")
    expect(suggestions.get_by_role("option")).to_have_text(["Ana Holt", "Ana Ruiz"])
    for key in ("ArrowDown", "Enter", "Shift+Enter"):
        keys.press(key)
    keys.type("in #o")
    expect(suggestions).to_be_visible()
    keys.press("Escape")
    with page.expect_navigation():
        keys.press("Enter")
    (sent,) = stored()["messages"]["d1"]
    assert (sent["content"], sent["mentions"]) == ("Ask @Ana Ruiz \nin #o", ["u3"])

    for closing in ("Escape", "Enter"):
        page.goto(world.url("chat", f"/dm/d1?edit={sent['messageId']}"))
        expect(page.get_by_role("textbox", name="Edit message")).to_be_focused()
        keys.type("ps")
        with page.expect_navigation():
            keys.press(closing)
        assert stored()["messages"]["d1"][0]["content"].endswith("#ops" if closing == "Enter" else "#o")
    page.goto(world.url("chat", f"/dm/d1?react={sent['messageId']}"))
    with page.expect_navigation(url=lambda address: "react" not in address):
        keys.press("Escape")


def test_who_reacted_is_drawn_in_the_page(page, world):
    for user in ("u2", "u3"):
        world.act("chat.react", {"message_id": "m3", "emoji": "eyes"}, user=user)
    page.goto(world.url("chat", "/channel/general"))
    reaction, drawn = page.get_by_role("button", name="eyes:"), "(one) => getComputedStyle(one, '::after').content"
    assert reaction.evaluate(drawn) == "none"
    reaction.hover()
    assert reaction.evaluate(drawn) == '"eyes: Jon Vale, Ana Ruiz"'
    names = reaction.evaluate("(one) => getComputedStyle(one, '::after').zIndex")
    tools = page.locator(".message:hover > .tools").evaluate("(one) => getComputedStyle(one).zIndex")
    assert int(names) > int(tools)
