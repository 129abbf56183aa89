"""Playwright's ways of acting, as mouse and keyboard, on a page that has the awkward kinds of control."""

from pathlib import Path

import pytest

from mocksites import Env
from mocksites.episodes.dataset.pages import Tab
from mocksites.episodes.dataset.player import Player, Unplayable, look

SCENARIO = {"sites": {"mail": {"seed": "empty"}}, "expect": [{"name": "Answered", "answer": {"text": "Yes"}}]}


@pytest.fixture(scope="module")
def opened(client, chromium):
    with Env(client, observe=[], rewards="final") as env:
        world = env.reset(scenario=SCENARIO)[1]["world"]
        page = Player(env).window.front.page
        look(page.route, "**/controls*", lambda route: route.fulfill(path=Path(__file__).with_name("controls.html")))
        yield env, page, world.url("mail", "/controls")


@pytest.fixture
def tab(opened):
    env, page, address = opened
    look(page.goto, address)
    return Tab(page, Player(env))


def heard(tab):
    return look(tab._thing.evaluate, "heard")


def kinds(tab):
    return [move.action["type"] for move in tab._player.moves]


def test_it_hovers_and_waits_where_a_person_must(tab):
    tab.click("#faint")
    tab.click("#late")
    assert heard(tab) == ["faint", "late"] and kinds(tab) == ["move", "click", "wait", "wait", "click"]


def test_it_scrolls_the_page_a_box_and_a_frame_by_less_than_a_screen_at_a_time(tab):
    tab.click("#deep")
    tab.frame_locator("iframe").get_by_role("button").click()
    tab.click("#faint")
    assert heard(tab) == ["deep", "framed", "faint"]
    turns = [move.action for move in tab._player.moves if move.action["type"] == "scroll"]
    assert max(abs(turn.get("dy", 0)) for turn in turns) < 720 and any("dx" in turn for turn in turns)


def test_points_of_a_canvas_are_kept_through_the_scrolling_that_they_need(tab):
    canvas = tab.locator("#map")
    box = canvas.bounding_box()
    tab.mouse.click(box["x"] + 30, box["y"] + 40)
    tab.mouse.move(box["x"] + 50, box["y"] + 500)
    tab.mouse.down()
    tab.mouse.move(box["x"] + 60, box["y"] + 950, steps=4)
    tab.mouse.up()
    canvas.click(position={"x": 70, "y": 10}, modifiers=["Shift"])
    canvas.click()
    wanted = [(30, 40, False)] * 2 + [(50, 500, False), (60, 950, False)] + [(70, 10, True)] * 2
    wanted += [(300, 600, False)] * 2
    assert heard(tab) == [pytest.approx(list(one), abs=1) for one in wanted]
    assert [one[2] for one in heard(tab)] == [one[2] for one in wanted]


def test_fields_of_each_kind_are_filled(tab):
    wanted = {"#range": "437", "#day": "2027-11-30", "#lines": "One\nTwo"}
    for selector, value in wanted.items():
        tab.fill(selector, value)
    tab.select_option("#list", label="Two")
    assert {selector: tab.input_value(selector) for selector in [*wanted, "#list"]} == wanted | {"#list": "Two"}
    assert heard(tab) == []
    with pytest.raises(Unplayable, match="cannot be typed"):
        tab.fill("#lines", "a\tb")


def test_time_passes_for_a_solution_that_polls(tab, monkeypatch):
    monkeypatch.setattr("mocksites.episodes.dataset.player._LOOKS_IN_A_STEP", 5)
    tab.click("#faint")
    assert any(tab.locator("#late").is_enabled() for _ in range(50))
