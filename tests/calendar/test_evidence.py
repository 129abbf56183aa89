"""A task that turns on who or what is busy is not passed by an agent that cannot have known."""

import re

import pytest

from mocksites.tasks.catalogue import Catalogue

FAMILIES = Catalogue().families


def days_to_see(task):
    return sorted(set(re.findall(r"'query': \{'day': '([\d-]+)'", str(task.expect))))


def start(client, task_id, variant):
    """The task's world, and the day whose bookings matter."""
    task = FAMILIES[task_id].build(variant)
    return client.create(task.world(variant)), days_to_see(task)[-1]


def has_passed(world, name):
    [check] = (one for one in world.grade()["checks"]["children"] if one["name"] == name)
    return check["passed"]


@pytest.mark.parametrize(
    ("task_id", "check", "page"),
    [
        ("calendar/three-zones", "Looked up to that day", "/find-a-time"),
        ("calendar/fill-the-panel", "Saw who is busy", "/find-a-time"),
        ("calendar/course-rooms", "Saw that the favorite is taken", "/rooms"),
    ],
)
def test_only_the_day_and_the_people_in_question_are_evidence(client, http, task_id, check, page):
    world, day = start(client, task_id, 0)
    site = http(world, "calendar")
    people = [one for one in world.query("calendar", "$.people[*]") if one["name"] in world.instruction]
    site.get(page, params={"day": "2026-03-02", "who": ", ".join(one["name"] for one in people)})
    assert not has_passed(world, check)
    for one in days_to_see(FAMILIES[task_id].build(0)):
        site.get(page, params={"day": one})
    assert has_passed(world, check) == (page == "/rooms")
    for number, one in enumerate(people):
        site.get(page, params={"day": day, "who": one["email"] if number % 2 else one["name"].upper()})
    assert has_passed(world, check)


def test_the_first_time_takes_a_look_at_the_days_before_it(client, http):
    family, check = FAMILIES["calendar/three-zones"], "Looked up to that day"
    world, _ = start(client, family.id, 37)
    site, (monday, tuesday) = http(world, "calendar"), days_to_see(family.build(37))
    who = ", ".join(name for name in world.query("calendar", "$.people[*].name") if name in world.instruction)
    site.get("/find-a-time", params={"day": tuesday, "who": who})
    assert not has_passed(world, check)
    site.get("/find-a-time", params={"day": monday, "who": who})
    assert has_passed(world, check)


def test_giving_up_takes_a_refusal_of_every_room_that_is_large_enough(client, http):
    family = FAMILIES["calendar/bigger-room"]
    world, day = start(client, family.id, next(one for one in range(6) if "is taken" in str(family.build(one).expect)))
    hour = re.search(r"\d\d:\d\d", world.instruction)[0]
    site, statuses = http(world, "calendar"), []
    for room in world.query("calendar", "$.rooms[?@.seats >= 8].name"):
        when = {"start": day, "start_time": hour, "end": day, "end_time": "23:00"}
        assert site.post("/new", data={"title": "Trial", "room": room, **when}).status_code == 409
        statuses.append(world.grade("Infeasible: unavailable")["status"])
    assert statuses == ["failed", "passed"]


@pytest.mark.parametrize("variant", range(3))
@pytest.mark.parametrize("makes_room", [True, False])
def test_whoever_declines_leaves_the_panel_before_a_reserve_joins_it(client, variant, makes_room):
    task = FAMILIES["calendar/fill-the-panel"].build(variant)
    world = client.create(task.world(variant))
    [early] = next(miss.acts for miss in task.near_misses if miss.name == "Invites them early")
    everybody = early["args"]["guests"]
    for guests in (everybody[:3], everybody[-3:] if makes_room else everybody):
        world.act(early["action"], early["args"] | {"guests": guests}, actor="agent")
    assert has_passed(world, "Made room before inviting a reserve") == makes_room
