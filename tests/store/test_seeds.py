"""What seeds make is made once, stored small, and given back when no world holds it."""

from functools import wraps
from random import Random

import pytest
from sqlalchemy import func, select

from mocksites.kit import Invalid, Seeded, Table, digest
from mocksites.seeds import mail
from mocksites.store import schema
from mocksites.store.cache import GrowingCache
from mocksites.store.sweep import sweep
from mocksites.world.documents import Document
from mocksites.world.recipes import preview, run_recipe
from mocksites.world.sites import SiteRules
from mocksites.world.values import encode, freeze
from tests.store import pantry
from tests.store.pantry import JARS, RECIPE_BOOK, SITE, advance, data, do, make, reset


def stored_variants(store):
    names = store.database.run_once(select(schema.recipes.c.name).distinct())
    return {int(name.partition("@")[0].rpartition("/")[2]) for (name,) in names}


def stored_bytes(store):
    return store.database.run_once(select(func.sum(func.length(schema.blobs.c.content))))[0][0]


def test_a_world_takes_over_the_seed_that_its_task_has_read(store, monkeypatch):
    monkeypatch.setitem(SITE.seeds, "default", lambda variant: pantry.default(variant))
    pantry.seed_runs.clear()
    read = preview(SITE, "default", 71).data.value
    assert data(make(store, variant=71)) == read
    assert pantry.seed_runs == [71]


def test_a_users_seed_is_checked_even_if_it_wraps_a_shipped_one():
    @wraps(mail.default)
    def seed(variant):
        return Seeded({"emails": ("spam",)})

    site = SiteRules("mail", tables=[Table("emails")], actions=[], seeds={"default": seed})
    with pytest.raises(Invalid, match=r"data.emails\[0\]: Expected an object, got text"):
        run_recipe("seed:mail/default/1@0", {"mail": site})


def test_a_seed_is_stored_compressed_and_read_back_whole(open_store, monkeypatch):
    jars = [{"id": number, "food": "plum jam " * 20} for number in range(1, 500)]
    monkeypatch.setitem(SITE.seeds, "default", lambda variant: Seeded({"jars": jars}, blobs=[RECIPE_BOOK]))
    data(world := make(open_store()))
    other = open_store()
    assert stored_bytes(other) < len(encode(jars)) / 10
    assert data(other.open(world.id)) == {"jars": jars}
    assert other.library.blob(digest(RECIPE_BOOK)) == RECIPE_BOOK


def test_only_the_newest_unused_seeds_are_kept_and_those_in_use_never_go(open_store, monkeypatch):
    def bulky(variant):
        return Seeded({"jars": []}, blobs=[Random(variant).randbytes(100_000)])

    monkeypatch.setitem(SITE.seeds, "default", bulky)
    store = open_store(spare_seed_bytes=350_000)
    worlds = [make(store, variant=variant) for variant in range(8)]
    for world in worlds:
        data(world)
    store.delete([world.row for world in worlds[1:]])
    sweep(store)
    assert stored_variants(store) == {0, 5, 6, 7}
    assert 400_000 < stored_bytes(store) < 410_000


def test_a_seed_that_was_swept_away_comes_back_in_every_process_that_remembers_it(open_store):
    one, other = open_store(spare_seed_bytes=1), open_store()

    def show_and_sweep():
        world = make(one, variant=3)
        assert data(world) == data(other.open(world.id))
        assert stored_variants(one) == {3}
        one.delete([world.row])
        sweep(one)
        assert stored_variants(one) == set()

    show_and_sweep()
    show_and_sweep()
    world = other.open(make(one, variant=3).id)
    assert other.library.blob(data(world)["book"]) == RECIPE_BOOK


def test_a_cache_counts_what_its_values_have_grown_by():
    cache = GrowingCache(1_000, len)
    for key in range(20):
        cache.add(key, [0] * 10)
    for key in range(10, 20):
        cache.get(key).extend([0] * 85)
    cache.add("last", [])
    assert cache.size == sum(map(len, cache)) == 1_000
    assert [key for key in range(10) if cache.get(key)] == [5, 6, 7, 8, 9]


def test_a_document_weighs_more_once_it_is_parsed_and_indexed():
    document = Document.of({"jars": [{"id": number, "food": f"food {number}"} for number in range(1, 500)]})
    weights = [document.weight()]
    for use in (lambda: document.value, lambda: document.records(JARS), lambda: document.records(JARS).index("food")):
        use()
        weights.append(document.weight())
    assert weights == sorted(set(weights))


def any_json(chance, depth=0):
    kind = chance.choice(["plain", "list", "dict"] if depth < 4 else ["plain"])
    if kind == "plain":
        return chance.choice([None, True, 0, 2**70, 1.5, "", "text"])
    members = [any_json(chance, depth + 1) for _ in range(chance.randrange(4))]
    return members if kind == "list" else {str(number): one for number, one in enumerate(members)}


def typed(value):
    members = value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    return type(value), value, [typed(one) for one in members or ()]


@pytest.mark.parametrize("seed", range(3))
def test_a_document_is_frozen_at_every_depth_and_can_do_without_its_bytes(seed):
    chance = Random(seed)
    for _ in range(200):
        value = {"any": any_json(chance)}
        assert typed(Document.of(value).value) == typed(freeze(value))
        assert Document.of(value).lean().raw == encode(value)


def test_a_deleted_world_leaves_no_snapshot_in_memory_and_its_fork_lives_on(store):
    world = make(store)
    do(world, "remove", key=1)
    store.delete([store.open(world.id).row])
    assert store.journals._cache.size == 0

    source = make(store)
    do(source, "remove", key=1)
    (fork,), shown = store.fork(source, None, 1), data(source)
    store.delete([store.open(source.id).row])
    assert data(store.open(fork.id), fork.head.seq - 1) == shown


@pytest.mark.parametrize("seed", range(2))
def test_a_remembered_query_follows_the_writes_of_each_world_that_shares_a_seed(store, seed):
    chance, worlds = Random(seed), [make(store) for _ in range(3)]
    for step in range(80):
        world = chance.choice(worlds)
        match chance.choice(["write", "reset", "advance"]):
            case "write":
                do(world, "update", key=chance.randint(1, 3), fields={"food": step})
            case "reset":
                reset(world, chance.randint(1, world.head.seq))
            case "advance":
                advance(world, 1)
        at = chance.choice([None, chance.randint(1, world.head.seq)])
        assert world.episode().query("pantry", "$.jars[*].food", at=at) == [
            jar["food"] for jar in data(world, at)["jars"]
        ]
