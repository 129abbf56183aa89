"""The program in the container beside the agent's. It serves one episode as MCP tools, and grades it.

It takes a `Job` as JSON. Harbor's hook and health check are shell commands, so they talk to it by files in `folder`:

    ready     it is listening
    end       the agent has been stopped
    done      `result/` is complete: the episode, and `reward.json` or else `failure.txt`
"""

from __future__ import annotations

import asyncio
import hashlib
import sys
from pathlib import Path

import msgspec

from mocksites.adapters._hosting import conclude, figures_of, hosting
from mocksites.episodes.env.episode import EnvError
from mocksites.episodes.folders import write_json
from mocksites.episodes.run.plans import Plan
from mocksites.tasks.catalogue import Catalogue, Family
from mocksites.world.errors import Invalid
from mocksites.world.values import encode


class Job(msgspec.Struct):
    """`digest` is that of the task as it was exported."""

    task: str
    variant: int
    digest: str
    plan: Plan
    host: str
    port: int
    folder: str


def digest_of(family: Family, variant: int) -> str:
    return hashlib.sha256(encode(family.build(variant).world(variant))).hexdigest()


async def serve(job: Job) -> None:
    # Exporting needs no extra.
    from mocksites.adapters.mcp.tools import Tools
    from mocksites.adapters.mcp.transports import serving_http

    family, folder = Catalogue().get(job.task), Path(job.folder)
    if digest_of(family, job.variant) != job.digest:
        raise Invalid("This image has another version of it than was exported. Build both from one checkout.", job.task)
    (result := folder / "result").mkdir(parents=True, exist_ok=True)
    async with hosting(family, job.variant, job.plan, result) as episode:
        with serving_http(Tools(episode, job.plan.observe or ["screenshot"]).server(), job.host, job.port):
            (folder / "ready").touch()
            while not (folder / "end").exists():
                await asyncio.sleep(0.2)
        try:
            write_json(result / "reward.json", figures_of(await asyncio.to_thread(conclude, episode)))
        except EnvError as error:
            (result / "failure.txt").write_text(f"{error}\n", encoding="utf-8")
    (folder / "done").touch()
    # Harbor copies the result out of a running container.
    await asyncio.Event().wait()


if __name__ == "__main__":
    try:
        asyncio.run(serve(msgspec.json.decode(sys.argv[1], type=Job)))
    except Invalid as refusal:
        sys.exit(str(refusal))
