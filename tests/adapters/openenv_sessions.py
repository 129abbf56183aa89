"""Run in OpenEnv's environment: its server, and several of its clients at once."""

import asyncio
import base64
import re
import socket

import httpx
import uvicorn
from openenv import GenericEnvClient

from mocksites import LocalServer
from mocksites.adapters.openenv import create_app


async def refused(call, words):
    try:
        await call
    except Exception as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"Expected {words!r}")


async def play(url, client):
    async with (
        GenericEnvClient(url) as solver,
        GenericEnvClient(url) as idler,
        GenericEnvClient(url) as dawdler,
    ):
        await refused(solver.reset(), "Give a task")
        await refused(solver.reset(task="desk/star", keep="here"), "keep")
        await refused(solver.reset(task="desk/stra"), "desk/star")
        first, second, third = await asyncio.gather(
            solver.reset(task="desk/star"),
            idler.reset(task="desk/star", variant=1),
            dawdler.reset(task="desk/star", seed=2),
        )
        words = [re.search("<b>(.*)</b>", one.observation["instruction"])[1] for one in (first, second, third)]
        assert words == ["solve", "raise", "die"] and len([*client.worlds()]) == 3
        assert base64.b64decode(first.observation["screenshot"]).startswith(b"\x89PNG")

        ref = re.search(r'"Add star".*?\[ref=(\w+)', first.observation["tree"])[1]
        starred, waited, wrong = await asyncio.gather(
            solver.step({"type": "click", "ref": ref}), idler.step({"type": "wait"}), dawdler.step({"x": 5})
        )
        assert (starred.reward, waited.reward, wrong.reward) == (0.75, 0, 0)
        assert "Add star" in waited.observation["tree"] and "Add star" not in starred.observation["tree"]
        assert "`type`" in wrong.observation["error"] and (await solver.state())["verdict"] is None

        answered, stopped = await asyncio.gather(
            solver.step({"type": "answer", "answer": "Jon Vale"}), dawdler.step({"type": "wait"})
        )
        assert (answered.reward, answered.done, answered.observation["truncated"]) == (0.25, True, False)
        assert (stopped.done, stopped.observation["truncated"]) == (True, True)
        state = await solver.state()
        assert (state["step_count"], state["verdict"]["status"]) == (2, "passed")
        await refused(solver.step({"type": "wait"}), "Call `reset`")

    async with httpx.AsyncClient() as http:
        schema = (await http.get(f"{url}/schema")).json()
    assert "Click" in schema["action"]["$defs"] and "screenshot" in schema["observation"]["properties"]


async def main(client):
    app = create_app(client, sessions=3, observe=["screenshot", "tree"], max_steps=2)
    server = uvicorn.Server(uvicorn.Config(app, log_level="error"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        serving = asyncio.create_task(server.serve([listener]))
        try:
            await play(f"http://127.0.0.1:{listener.getsockname()[1]}", client)
        finally:
            server.should_exit = True
            await serving
    assert not [*client.worlds()], "A session's world goes with it"


with LocalServer() as local:
    asyncio.run(main(local.client))
print("The sessions went as they should.")
