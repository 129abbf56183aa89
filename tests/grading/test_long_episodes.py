"""A server remembers its work from one grade to the next. Its verdicts must be those that it would give afresh."""

import random
from contextlib import suppress

import pytest

from mocksites.grading import scoring, steps
from mocksites.grading.evidence import Finding
from mocksites.grading.verdicts import GradeOptions, assess, grade, read_terms
from mocksites.store import lines
from mocksites.store.database import open_database
from mocksites.store.worlds import Worlds
from mocksites.world.episode import Episode
from mocksites.world.errors import Refusal
from mocksites.world.journal import Call, decode_entry
from mocksites.world.limits import Limits
from mocksites.world.line import Line
from mocksites.world.scenario import begin
from mocksites.world.state import write_state
from mocksites.world.values import digest_of_value
from tests.grading.conftest import Memory

RELEASE = {"tag": None, "digest": "test", "modified": True}
NOTES = [{"id": f"n{number}", "title": "Old", "starred": False, "locked": number == 3} for number in range(1, 4)]
DESK = {"notes": NOTES, "shelf": [], "log": []}
EVENTS = [
    {"id": "memo", "when": {"every": 20}, "do": {"action": "desk.add", "args": {"title": "Memo"}}},
    {
        "id": "echo",
        "when": {"action": "desk.post", "times": 9},
        "do": {"action": "desk.edit", "args": {"id": "n1", "starred": True}},
    },
]
IN_NOTES = {"site": "desk", "table": "notes"}
CHECKS = [
    {"id": "new", "created": IN_NOTES | {"where": {"title": "A"}, "count": {"gte": 1}}},
    {"updated": IN_NOTES | {"to": {"starred": True}}},
    {"updated": IN_NOTES | {"to": {"first_line": "B"}}},
    {"deleted": IN_NOTES | {"count": 0}},
    {"created": {"site": "desk", "table": "files"}},
    {"state": {"site": "desk", "path": "$.notes[?@.starred == true]", "count": 1}},
    {"page": {"path": "/a"}},
    {"history": {"happened": {"visit": {"path": "/a"}}, "count": 2}},
    {"history": {"happened": {"action": "desk.edit", "args": {"starred": True}}}},
    {"history": {"happened": {"action": "desk.edit", "args": {"starred": 1}}}},
    {"history": {"happened": {"action": "desk.add", "where": {"id": {"ref": "checks.new[-1].id"}}}}},
    {"history": {"never": {"refused": "desk.remove"}, "before": "echo"}},
    {"history": {"happened": {"visit": {"path": "/a"}}, "after": "memo", "before": {"action": "desk.ring"}}},
    {"history": {"happened": {"visit": {"path": "/b"}}, "within": 10, "of": "memo"}},
    {"history": {"order": [{"visit": {"path": "/b"}}, {"action": "desk.post"}, {"visit": {"path": "/b"}}]}},
]
ALLOWANCES = [
    {"action": "desk.post", "max": 1},
    {"action": "desk.post", "args": {"title": "A"}},
    IN_NOTES | {"op": "updated", "max": 1},
    {"courtesies": True},
]


@pytest.fixture
def open_store(database_url):
    opened = []

    def open_(**limits):
        opened.append(database := open_database(database_url))
        database.migrate()
        return Worlds(database, Memory().sites, Limits(**limits))

    yield open_
    for database in opened:
        database.close()


def make(store, checks=CHECKS):
    scenario = {"clock": {"mode": "manual"}, "sites": {"desk": {"data": DESK}}, "events": EVENTS}
    return store.create(lambda turn: begin(turn, scenario, {"brief": {"expect": checks}}))


def move(turn, chance):
    notes = turn.head.document(turn.library, "desk")["notes"]
    note, title = chance.choice(notes[:6])["id"], chance.choice(["A", "B", "Jot"])
    name, args = chance.choice(
        [
            *[(name, {"title": title}) for name in ("add", "post")],
            *[("edit", {"id": note, "starred": value}) for value in (True, False, 1)],
            ("edit", {"id": note, "body": title}),
            ("remove", {"id": chance.choice(notes)["id"]}),
            ("announce", {"id": note, "title": title}),
            ("commit", {"path": title, "text": ""}),
            ("ring", {}),
        ]
    )
    match chance.choices(["act", "visit", "clock", "reset", "rewind", "put", "incident"], [24, 10, 6, 1, 2, 1, 1])[0]:
        case "act":
            turn.act(Call(f"desk.{name}", args), chance.choice(["agent", "agent", "evaluator"]), "page")
        case "visit":
            turn.visit("desk", chance.choice(["/a", "/b", "/c"]), "", chance.choice(["page", "api"]))
        case "clock":
            turn.advance(8)
        case "reset":
            turn.reset(turn.at(turn.head.baseline))
        case "rewind":
            turn.reset(turn.at(chance.randint(max(2, turn.head.seq - 30), turn.head.seq)))
        case "put":
            write_state(turn, "desk", {"data": DESK}, patch=False, via="control")
        case "incident":
            turn.append(turn.entry(chance.choice(["tamper", "error"]), "agent", "api", "desk", "GET /", error="No."))


def wander(stores, chance, moves):
    """A world after each move, as either process sees it, and the options of a grade."""
    ids = [make(stores[0]).id]
    for _ in range(moves):
        store = chance.choice(stores)
        world = store.open(chance.choice(ids))
        if chance.random() < 0.12:
            at = chance.choice([None, None, chance.randint(2, world.head.seq)])
            ids[:] = [world.id, *(fork.id for fork in store.fork(world, at, 2))]
        for _ in range(chance.choice([1, 1, 1, 7])):
            with suppress(Refusal):
                world.change(lambda turn: move(turn, chance))
        world = chance.choice(stores).open(world.id)
        options = {
            "allow": chance.sample(ALLOWANCES, chance.randint(0, 2)),
            "url": chance.choice([None, "https://desk.example/a", "https://desk.example/b"]),
            "at": chance.randint(2, world.head.seq) if chance.random() < 0.1 else None,
        }
        yield world, options


@pytest.mark.parametrize(("seed", "cache_bytes"), [(1, 10**9), (2, 600_000)])
def test_a_verdict_is_the_one_from_scratch_through_resets_rewinds_and_forks(open_store, monkeypatch, seed, cache_bytes):
    stores, outcomes = [open_store(cache_bytes=cache_bytes), open_store()], set()
    for world, options in wander(stores, random.Random(seed), moves=120):
        verdict, changes = grade(world.episode(), options, RELEASE), world.episode().changes()
        with monkeypatch.context() as patch:
            patch.setattr(Line, "tally", lambda line, _key, start, add: add(start, line))
            afresh = Episode(world.library, world.entries())
            assert (verdict, changes) == (grade(afresh, options, RELEASE), afresh.changes())
        line = afresh.until(options["at"] or world.head.seq).entries
        assert verdict["provenance"]["journal"] == digest_of_value([entry.describe() for entry in line])
        outcomes |= {(place, leaf["passed"]) for place, leaf in enumerate(verdict["checks"]["children"])}
    assert len(outcomes) >= 2 * len(CHECKS) - 2, "Nearly every check should have both passed and failed."


@pytest.mark.parametrize("with_last_page", [False, True])
def test_a_step_runs_the_checks_again_only_when_it_must_and_gives_the_verdict_from_scratch(
    open_store, monkeypatch, with_last_page
):
    stores, chance, assessed = [open_store(), open_store()], random.Random(3), []
    monkeypatch.setattr(steps, "assess", lambda *given: assessed.append(1) or assess(*given))
    world = make(stores[0], [check for check in CHECKS if with_last_page or "page" not in check])
    idle = [lambda turn: turn.visit("desk", "/c", "", "page"), lambda turn: turn.advance(1)]
    for _ in range(300):
        with suppress(Refusal):
            world.change(chance.choice([*idle, lambda turn: move(turn, chance)]))
        world = chance.choices(stores, [5, 1])[0].open(world.id)
        options = {"view": chance.choice(["evaluator", "agent"]), "url": chance.choice([None, "/a"])}
        request = GradeOptions(**options)
        verdict = steps.judge_step(
            world.episode(), request, read_terms(request, world.head, world.library.sites), RELEASE
        )
        assert verdict == grade(Episode(world.library, world.entries()), options, RELEASE)
    assert len(assessed) == 300 if with_last_page else 100 < len(assessed) < 200


def test_a_step_runs_the_checks_again_if_a_site_asked_for_the_time(open_store, monkeypatch):
    store, request = open_store(), GradeOptions()
    world = make(store, [{"state": {"site": "desk", "path": "$.notes[0]", "count": 1}}])
    monkeypatch.setattr(
        scoring, "check_state", lambda _, evidence: Finding(None, evidence.episode.reader("desk").now.second)
    )
    for second in (1, 2, 3):
        world.change(lambda turn: turn.advance(1))
        terms = read_terms(request, world.head, world.library.sites)
        assert steps.judge_step(world.episode(), request, terms, RELEASE)["checks"]["children"][0]["found"] == second


def test_a_grade_parses_only_what_is_new_and_nothing_that_was_undone(open_store, monkeypatch):
    parsed = []
    monkeypatch.setattr(lines, "decode_entry", lambda body: parsed.append(body) or decode_entry(body))
    store = open_store()
    world = make(store)

    def parsed_by_grading(world, visits):
        world.change(lambda turn: [turn.visit("desk", "/a", "", "page") for _ in range(visits)])
        parsed.clear()
        grade(world.episode(), {}, RELEASE)
        return len(parsed)

    assert [parsed_by_grading(world, 50), parsed_by_grading(world, 1)] == [52, 1]
    assert parsed_by_grading(store.fork(world, None, 1)[0], 1) == 2
    world.change(lambda turn: turn.reset(turn.at(turn.head.baseline)))
    assert [parsed_by_grading(open_store().open(world.id), 0), parsed_by_grading(world, 0)] == [3, 1]
    forgetful = open_store(cache_bytes=8_000).open(world.id)
    assert [parsed_by_grading(forgetful, 0), parsed_by_grading(forgetful, 0)] == [3, 3]
