"""What an episode costs, beside the last release. `BENCHMARK_EVERY=n` takes only every nth family."""

from __future__ import annotations

import json
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count, cycle
from random import Random

from benchmarks.measuring import Figure
from benchmarks.playing import EVERY, Player, first_families
from benchmarks.released import Server, environment, processor_time, python, side_by_side
from mocksites.seeds.company.material import trades
from tests.postgres import Postgres

CLIENTS = 4
#: The sides take this many turns, so that a change in the machine's pace falls on all of them.
TURNS = 2
KNOWN_VARIANT = 1
# No variant is made twice.
_variants = count(1_000)


@dataclass
class Cost:
    """Of some episodes: the seconds that passed, and those that the servers' processors worked."""

    episodes: int = 0
    seconds: float = 0
    processor: float = 0

    @property
    def rate(self) -> float:
        return self.episodes / self.seconds

    @property
    def ms(self) -> float:
        return 1000 * self.processor / self.episodes


def _glance(server: Server, family: str) -> float:
    with Player(server) as player:
        began = server.processor_time()
        world, _ = player.glance(family, next(_variants))
        spent = server.processor_time() - began
        player.control("DELETE", f"/worlds/{world}")
    return 1000 * spent


def warm_up(server: Server) -> None:
    """What a worker does once: importing tasks, reading each trade's material and compiling the first pages."""
    with Player(server) as player:
        for family in first_families():
            player.control("DELETE", f"/worlds/{player.glance(family, KNOWN_VARIANT)[0]}")
        for variant in () if server.released else range(len(trades())):
            world, tabs = player.create(seed="company", variant=variant)
            for tab in tabs:
                player.open(tab)
            player.control("DELETE", f"/worlds/{world}")


def new_variants() -> Iterator[Figure]:
    spent: dict[str, list[list[float]]] = {}
    with side_by_side() as servers:
        for server in servers:
            warm_up(server)
        for family in first_families():
            spent.setdefault(family.partition("/")[0], []).append([_glance(server, family) for server in servers])
    every = [pair for pairs in spent.values() for pair in pairs]
    for kind, pairs in {"": every, **dict(sorted(spent.items()))}.items():
        ours, theirs = (sum(side) / len(pairs) for side in zip(*pairs, strict=True))
        work = f"Create, open, grade and export on a new variant: {len(pairs)} {f'`{kind}` ' if kind else ''}families"
        measured = f"{ours / theirs:.2f} of the release's processor time ({ours:.0f} ms against {theirs:.0f})"
        yield Figure(work, measured) if kind else Figure(work, measured, "a fifth", ours / theirs <= 1 / 5)


def _play(servers: Sequence[Server], families: Sequence[str], *, is_new: bool, walk: str = "") -> float:
    """Play an episode of each family, `CLIENTS` at a time, and give the seconds. A free worker takes each new one."""

    def play(family: str, server: Server) -> None:
        with Player(server) as player:
            player.play(family, next(_variants) if is_new else KNOWN_VARIANT, Random(f"{walk} {family}"))

    began = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as clients:
        list(clients.map(play, families, cycle(servers)))
    return time.perf_counter() - began


def _costs(sides: Sequence[tuple[Sequence[Server], Callable[[], float]]]) -> Iterator[tuple[bool, list[Cost]]]:
    """Each side's cost with one variant, and then with new ones. A side is its servers, and its processors' clock."""
    for servers, _ in sides:
        # Each worker compiles a template when it first meets its page, which a long run does not notice.
        for walk in ("first warming", "second warming"):
            _play(servers, first_families(), is_new=False, walk=walk)
    for is_new in (False, True):
        costs = [Cost() for _ in sides]
        for turn in range(TURNS):
            families = first_families()[turn::TURNS]
            for (servers, clock), cost in zip(sides, costs, strict=True):
                began = clock()
                cost.seconds += _play(servers, families, is_new=is_new)
                cost.processor += clock() - began
                cost.episodes += len(families)
        yield is_new, costs


def _with(is_new: bool) -> str:
    return "a new variant each" if is_new else "one variant"


def episode_rate() -> Iterator[Figure]:
    with side_by_side(workers=2) as servers:
        for is_new, (ours, theirs) in _costs([([server], server.processor_time) for server in servers]):
            gain, target = ours.rate / theirs.rate, 5 if is_new else 3
            measured = f"{gain:.1f} times the release's ({ours.rate:.1f} against {theirs.rate:.2f})"
            yield Figure(
                f"Episodes a second on two workers, {_with(is_new)}", measured, f"{target} times", gain >= target
            )
            measured = f"{ours.ms:.0f} ms against {theirs.ms:.0f}, or {theirs.ms / ours.ms:.1f} times less"
            yield Figure(f"An episode's processor time, {_with(is_new)}", measured)


def on_postgres() -> Iterator[Figure]:
    """Two workers in each case."""
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(is_durable=True))
        own, shared = postgres.new_database(), postgres.new_database()
        sqlite = stack.enter_context(Server(workers=2))
        one = stack.enter_context(Server("--database", own, workers=2))
        two = [stack.enter_context(Server("--database", shared)) for _ in range(2)]
        sides = [
            ([sqlite], sqlite.processor_time),
            ([one], lambda: one.processor_time() + processor_time(postgres.pid)),
            (two, lambda: sum(server.processor_time() for server in two) + processor_time(postgres.pid)),
        ]
        for is_new, (usual, *costs) in _costs(sides):
            for layout, cost in zip(("one server of two workers", "two servers of one"), costs, strict=True):
                yield Figure(
                    f"Episodes a second on PostgreSQL, {layout}, {_with(is_new)}",
                    f"{cost.rate / usual.rate:.2f} times SQLite's ({cost.rate:.1f} against {usual.rate:.1f}); "
                    f"{cost.ms:.0f} ms of processor time against {usual.ms:.0f}",
                )


def _check(families: Sequence[str], *flags: str, released: bool) -> tuple[float, int]:
    """The seconds that pass, and the steps of the solutions."""
    command = [*python(released=released), "-m", "mocksites", "check", *flags, "--json", *families]
    began = time.perf_counter()
    done = subprocess.run(command, env=environment(), capture_output=True, text=True)
    seconds = time.perf_counter() - began
    if done.returncode:
        raise RuntimeError(done.stderr)
    steps = sum(result["steps"] for result in json.loads(done.stdout)["results"])
    return seconds, steps


def certifying() -> Iterator[Figure]:
    families = sorted(family for family in first_families(every=1) if family.startswith("mail/"))[::EVERY]
    work = f"`mocksites check` of {len(families)} mail families"
    theirs, their_steps = _check(families, released=True)

    def compared(ours: float) -> str:
        return f"{ours / theirs:.2f} of the time ({ours:.1f} s against {theirs:.1f})"

    ours, steps = _check(families, released=False)
    measured = f"{compared(ours)}; the solutions take {steps} steps against {their_steps}"
    browsers = "by default: a browser for each core, against the release's one for every two"
    yield Figure(f"{work}, {browsers}", measured, "a third", ours / theirs <= 1 / 3)
    alone, _ = _check(families, "--workers=1", released=False)
    yield Figure(f"{work}, with one browser, against the release's default", compared(alone))
