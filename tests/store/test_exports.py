"""An export holds all that its world can reach, and no more."""

import io
import zipfile
from random import Random

import pytest

from mocksites.kit import digest
from mocksites.world.state import clear_site, write_state
from mocksites.world.values import encode
from tests.store import pantry
from tests.store.pantry import RECIPE_BOOK, data, do, make, reset


def blobs_of(export):
    with zipfile.ZipFile(io.BytesIO(export)) as file:
        return {file.read(name) for name in file.namelist() if name.startswith("blobs/")}


def seeded(variant):
    made = pantry.default(variant)
    return {encode(made.data), encode(made.hidden), RECIPE_BOOK}


def give(world, chance):
    """Give the world something in one of the ways that there are, and say which contents that brings."""
    # So few texts that a parent and its fork often get the same one.
    text = f"text {chance.randrange(12)}"
    match chance.choice(["file", "file", "crate", "document", "seed", "reset"]):
        case "file":
            do(world, "bottle", text=text)
            return {text.encode()}
        case "crate":
            do(world, "crate", text=text)
            return {text.encode(), digest(text.encode()).removeprefix("sha256:").encode()}
        case "document":
            given = {"data": {"jars": [{"id": text}]}}
            world.change(lambda turn: write_state(turn, "pantry", given, patch=False, via="control"))
            return {encode(given["data"])}
        case "seed":
            world.change(lambda turn: clear_site(turn, "pantry", keep_files=False))
            return seeded(0)
    reset(world, chance.randint(1, world.head.seq))
    return set()


@pytest.mark.parametrize("seed", range(4))
def test_through_any_forks_resets_and_imports_an_export_holds_exactly_what_its_journal_brought(store, seed):
    chance = Random(seed)
    # Each world, with the contents that came at each of its seqs.
    worlds = [(make(store, variant=7), {1: seeded(7)})]
    do(worlds[0][0], "stamp", text="opened")
    for _ in range(60):
        world, brought = chance.choice(worlds)
        if (roll := chance.random()) < 0.2:
            at = chance.randint(2, world.head.seq)
            worlds.append((store.fork(world, at, 1)[0], {seq: one for seq, one in brought.items() if seq <= at}))
        elif roll < 0.25:
            worlds.append((store.restore(world.export()), dict(brought)))
        else:
            contents = give(world, chance)
            brought[world.head.seq] = contents

    for world, brought in worlds:
        export = world.export()
        assert blobs_of(export) == set().union(*brought.values())
        copy, seqs = store.restore(export), range(1, world.head.seq + 1)
        assert [data(copy, seq) for seq in seqs] == [data(world, seq) for seq in seqs]
        assert blobs_of(copy.export()) == blobs_of(export)


def test_an_export_is_an_ordinary_zip_whether_or_not_its_blobs_were_stored_deflated(store):
    do(world := make(store, variant=3), "bottle", text="plum " * 5_000)
    for export in (world.export(), store.restore(world.export()).export()):
        with zipfile.ZipFile(io.BytesIO(export)) as file:
            assert file.testzip() is None
            assert {member.compress_type for member in file.infolist()} == {zipfile.ZIP_DEFLATED}
        assert blobs_of(export) == {*seeded(3), b"plum " * 5_000} and len(export) < 5_000


def test_a_forks_export_does_not_change_when_its_source_does(store):
    source = make(store)
    do(source, "bottle", text="before")
    (fork,) = store.fork(source, None, 1)
    export = fork.export()
    do(source, "bottle", text="after")
    assert fork.export() == export
    assert b"before" in blobs_of(export)
