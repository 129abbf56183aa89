"""Many open pages, and many clients at once, on two workers. The load comes from this process, over loopback."""

from __future__ import annotations

import asyncio
import random
import resource
import statistics
import time
from collections.abc import Iterator
from urllib.parse import urlsplit

from benchmarks.measuring import Figure, bearer, percentile, read_head, request_bytes
from mocksites import LocalServer

PAGES, EVENTS, EVENTS_A_SECOND = 2_000, 2_000, 100
CLIENTS, SECONDS = 256, 20
Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]
HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


async def _connect(server: LocalServer) -> Streams:
    address = urlsplit(server.url)
    return await asyncio.open_connection(address.hostname, address.port)


async def _ask(streams: Streams, request: bytes) -> None:
    streams[1].write(request)
    await streams[0].readexactly(read_head(await streams[0].readuntil(b"\r\n\r\n")))


async def _stamp(page: Streams) -> None:
    await asyncio.wait_for(page[0].readuntil(b'"}'), 60)


async def _delays(server: LocalServer, worlds: list[str]) -> list[float]:
    pages = {}
    for world in worlds:
        pages[world] = await _connect(server)
        pages[world][1].write(request_bytes("GET", f"/_w/{world}/mail/_live?world={world}", HANDSHAKE))
        await _stamp(pages[world])
    controls: asyncio.Queue[Streams] = asyncio.Queue()
    for _ in range(16):
        controls.put_nowait(await _connect(server))
    mail = {"action": "mail.deliver", "actor": "event", "args": {"subject": "Room change", "body": "Now room 4."}}

    async def deliver(world: str, after: float) -> float:
        await asyncio.sleep(after)
        start, control = time.perf_counter(), await controls.get()
        request = request_bytes("POST", f"/control/v1/worlds/{world}/actions", bearer(server), mail)
        sending = asyncio.create_task(_ask(control, request))
        await _stamp(pages[world])
        delay = time.perf_counter() - start
        await sending
        controls.put_nowait(control)
        return 1000 * delay

    # Each worker parses the seed once; that is start-up, not delivery.
    for world in worlds[:16]:
        await deliver(world, 0)
    chosen = random.Random(0).sample(worlds, EVENTS)
    return await asyncio.gather(*(deliver(world, 0.5 + n / EVENTS_A_SECOND) for n, world in enumerate(chosen)))


def open_pages() -> Iterator[Figure]:
    resource.setrlimit(resource.RLIMIT_NOFILE, (2 * PAGES, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with LocalServer(workers=2) as server:
        delays = asyncio.run(_delays(server, [server.client.create().id for _ in range(PAGES)]))
    median, worst = statistics.median(delays), percentile(delays, 0.99)
    work = f"{PAGES:,} open pages: an event reaches its page"
    yield Figure(work, f"{worst:.0f} ms at p99 (median {median:.1f})", "under 50 ms at p99", worst < 50)


async def _browse(server: LocalServer, world: str, emails: list[dict[str, str]], times: list[float]) -> int:
    chance, streams, root = random.Random(world), await _connect(server), f"/_w/{world}/mail"
    errors, begun = 0, time.perf_counter()
    while (start := time.perf_counter()) < begun + SECONDS:
        email = chance.choice(emails)
        update = {"updates": {"starred": chance.random() < 0.5}}
        request = chance.choice(
            [
                request_bytes("GET", f"{root}/inbox", {}),
                request_bytes("GET", f"{root}/email/{email['threadId']}", {}),
                request_bytes("PATCH", f"{root}/api/mail/email/{email['id']}", {}, update),
            ]
        )
        try:
            await asyncio.wait_for(_ask(streams, request), 60)
        except (RuntimeError, OSError, EOFError):
            errors, streams = errors + 1, await _connect(server)
        # The first seconds go to connecting and to compiling templates.
        if start > begun + 5:
            times.append(1000 * (time.perf_counter() - start))
    return errors


def many_clients() -> Iterator[Figure]:
    times: list[float] = []

    async def crowd() -> list[int]:
        return await asyncio.gather(*(_browse(server, world.id, emails, times) for world in worlds))

    with LocalServer(workers=2) as server:
        worlds = [server.client.create() for _ in range(CLIENTS)]
        emails = worlds[0].query("mail", "$.emails[?@.folder == 'inbox']")
        errors = sum(asyncio.run(crowd()))
    median, worst = statistics.median(times), percentile(times, 0.99)
    rate = len(times) / (SECONDS - 5)
    measured = (
        f"{errors} errors; p99 {worst / median:.1f} times the median of {median:.0f} ms; {rate:.0f} requests a second"
    )
    target = "no error; p99 under 5 times the median"
    yield Figure(
        f"{CLIENTS} clients browsing and writing without pause", measured, target, not errors and worst < 5 * median
    )
