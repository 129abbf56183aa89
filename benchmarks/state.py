"""Reading and writing state, against the baseline and across sizes. One process each, with durability on."""

from __future__ import annotations

import itertools
import json
import os
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from benchmarks.measuring import Connection, Figure, bearer, interleaved, mailbox, starring
from benchmarks.playing import first_families
from benchmarks.released import TAG, processor_time, side_by_side
from mocksites import LocalServer

SIZES = (50, 500, 5_000)
TARGETS = {
    ("One small write", 500): 4,
    ("One small write", 5_000): 20,
    ("`GET /api/state`", 500): 2,
    ("`PUT /api/state`, a body seen before", 500): 3,
    ("`PUT /api/state`, a new body", 500): 0.8,
}
CONNECTIONS = 4
Work = Callable[[], object]
Request = tuple[str, str, object]


@contextmanager
def baseline_server() -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        command = [sys.executable, "-m", "uvicorn", "benchmarks.baseline:app", "--fd", str(listener.fileno())]
        quiet = ["--log-level", "warning", "--no-access-log", "--timeout-keep-alive", "600"]
        with subprocess.Popen([*command, *quiet], pass_fds=[listener.fileno()]) as process:
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}"
            finally:
                process.kill()


def _stars(size: int) -> Iterator[tuple[str, bool]]:
    """Each message is starred and then unstarred, so that every write is a real change."""
    return ((f"e{step // 2 % size}", step % 2 == 0) for step in itertools.count())


def _state_work(site: Connection, size: int) -> dict[str, Work]:
    body, numbers = json.dumps({"data": mailbox(size)}).encode(), itertools.count()
    site.ask("PUT", "/api/state", body)
    return {
        "`GET /api/state`": lambda: site.ask("GET", "/api/state"),
        "`PUT /api/state`, a body seen before": lambda: site.ask("PUT", "/api/state", body),
        "`PUT /api/state`, a new body": lambda: site.ask(
            "PUT", "/api/state", b'%s,"n":%d}}' % (body[:-2], next(numbers))
        ),
    }


def _our_write(size: int, email: str, starred: bool) -> Request:
    return "POST", f"/control/v1/worlds/m{size}/actions", starring(email, starred)


def _their_write(email: str, starred: bool) -> Request:
    return "PATCH", f"/api/mail/email/{email}", {"updates": {"starred": starred}}


def _ours(server: LocalServer, size: int) -> dict[str, Work]:
    site = Connection(server.url, {"Host": "mail.mocksites.localhost", "Cookie": f"user_id=m{size}"})
    control, stars = Connection(server.url, bearer(server)), _stars(size)
    return {"One small write": lambda: control.ask(*_our_write(size, *next(stars)))} | _state_work(site, size)


def _theirs(url: str, size: int) -> dict[str, Work]:
    site, stars = Connection(url, {"Cookie": f"user_id=m{size}"}), _stars(size)
    return {"One small write": lambda: site.ask(*_their_write(*next(stars)))} | _state_work(site, size)


def against_baseline() -> Iterator[Figure]:
    with LocalServer() as server, baseline_server() as url:
        for size in SIZES:
            ours, theirs = _ours(server, size), _theirs(url, size)
            for name in ours:
                for work in (ours, theirs):
                    # As at the end of an episode. With no change, we would only hand back the bytes that we were given.
                    work["`PUT /api/state`, a body seen before"]()
                    for _ in range(20):
                        work["One small write"]()
                yield _compared(name, size, *interleaved(ours[name], theirs[name], rounds=20))
            if size == 500:
                yield _compared("One small write", size, *_saturated(server, url, size), f", {CONNECTIONS} connections")


def _compared(name: str, size: int, own: float, other: float, how: str = "") -> Figure:
    work, target = f"{name}, {size:,} messages{how}", TARGETS.get((name, size))
    measured = f"{other / own:.1f} times the baseline's rate ({own:.2f} ms against {other:.2f})"
    return Figure(work, measured, f"{target} times", other / own >= target) if target else Figure(work, measured)


def _in_flight(connections: list[Connection], request: Callable[[str, bool], Request], size: int) -> Work:
    """Each call takes one answer and sends the next request, so the server never waits for its client."""
    turns, stars = itertools.cycle(connections), ((f"e{n % size}", n // size % 2 == 0) for n in itertools.count())
    for connection in connections:
        connection.send(*request(*next(stars)))

    def write() -> None:
        connection = next(turns)
        connection.receive()
        connection.send(*request(*next(stars)))

    return write


def _saturated(server: LocalServer, url: str, size: int) -> list[float]:
    ours = [Connection(server.url, bearer(server)) for _ in range(CONNECTIONS)]
    theirs = [Connection(url, {"Cookie": f"user_id=m{size}"}) for _ in range(CONNECTIONS)]
    return interleaved(
        _in_flight(ours, partial(_our_write, size), size), _in_flight(theirs, _their_write, size), seconds=0.5
    )


def _world_work(server: LocalServer, size: int) -> dict[str, Work]:
    world = server.client.create({"clock": {"mode": "manual"}, "sites": {"mail": {"data": mailbox(size)}}})
    control, path, stars = Connection(server.url, bearer(server)), f"/control/v1/worlds/{world.id}", _stars(size)
    return {
        "A write": lambda: control.ask("POST", f"{path}/actions", starring(*next(stars))),
        "A fork": lambda: control.ask("POST", f"{path}/fork", {}),
        "A reset": lambda: control.ask("POST", f"{path}/reset", {}),
    }


def across_sizes() -> Iterator[Figure]:
    with LocalServer() as server:
        small, large = _world_work(server, SIZES[0]), _world_work(server, SIZES[-1])
        for name in small:
            few, many = interleaved(small[name], large[name])
            measured = f"{many / few:.2f} times its cost at 50 ({many:.2f} ms against {few:.2f})"
            yield Figure(f"{name} at 5,000 messages", measured, "at most 1.5 times", many / few <= 1.5)
        control = Connection(server.url, bearer(server))
        (making,) = interleaved(lambda: control.ask("POST", "/control/v1/worlds", {}))
        yield Figure("Making a world from the default seeds", f"{making:.2f} ms")


def _processor_times(*contenders: Work) -> list[float]:
    """Of client and server together. It leaves out waiting, for the disk too, and so bears a busy machine."""
    return interleaved(*contenders, rounds=15, clock=lambda: processor_time(os.getpid()))


def beside_release() -> Iterator[Figure]:
    with side_by_side() as servers, baseline_server() as url:
        for name, size in TARGETS:
            sides = [*(_ours(server, size) for server in servers), _theirs(url, size)]
            for side in sides:
                side["One small write"]()
            own, released, other = _processor_times(*(side[name] for side in sides))
            work, measured, _, _ = _compared(name, size, own, other, ", in processor time")
            yield Figure(work, f"{measured}. {TAG}: {other / released:.1f} times")


def _gain(work: str, quick: float, plain: float) -> Figure:
    measured = f"saves {1 - quick / plain:.0%} ({quick:.2f} ms against {plain:.2f})"
    return Figure(work, measured, "a fifth", quick <= 0.8 * plain)


def fast_paths() -> Iterator[Figure]:
    """Each special path, and the same request made so that it misses that path."""
    with LocalServer() as server:
        site = Connection(server.url, {"Host": "mail.mocksites.localhost", "Cookie": "user_id=m500"})
        body, stars = json.dumps({"data": mailbox(500)}).encode(), _stars(500)
        site.ask("PUT", "/api/state", body)
        # Only the usual spelling of the scheme is let past Flask.
        controls = [
            Connection(server.url, {"Authorization": f"{word} {server.token}"}) for word in ("Bearer", "bearer")
        ]
        writes = [lambda control=control: control.ask(*_our_write(500, *next(stars))) for control in controls]
        yield _gain("The route past Flask, on a small write", *_processor_times(*writes))
        # Of two bodies of one length, only the last is remembered. The other is read again, and found by its digest.
        twins = itertools.cycle([body.replace(b"Mira", name, 1) for name in (b"Mina", b"Mika")])
        puts = (lambda: site.ask("PUT", "/api/state", body), lambda: site.ask("PUT", "/api/state", next(twins)))
        yield _gain("Remembering a `PUT`'s body, at 500 messages", *_processor_times(*puts))
        yield _gain("Not running the checks again, on a step that changes nothing", *_idle_steps(server))


def _idle_steps(server: LocalServer) -> list[float]:
    """Over the first families in turn. A step that is given an answer always runs the checks."""
    control = Connection(server.url, bearer(server))

    def stepping(body: object) -> Work:
        worlds = itertools.cycle([server.client.create(task=family).id for family in first_families(every=5)])
        return lambda: control.ask("POST", f"/control/v1/worlds/{next(worlds)}/step", body)

    return _processor_times(stepping({"advance": 0.001}), stepping({"advance": 0.001, "answer": ""}))
