"""An episode by browser-use's own agent and browser, in the environment that serves it. Only the model is scripted."""

import asyncio
import re
from contextlib import suppress

import psutil
from browser_use import Agent, Browser
from browser_use.llm.views import ChatInvokeCompletion

from mocksites import LocalServer
from mocksites.episodes.browser.launching import launch_options


class Model:
    """Clicks the first star that the page's outline shows, and then stops."""

    model = model_name = name = provider = "scripted"
    has_clicked = False

    async def ainvoke(self, messages, output_format, **_options):
        action = {"done": {"text": "Starred.", "success": True}}
        if not self.has_clicked:
            action = {"click": {"index": int(re.search(r"\[(\d+)\]<button[^>]*=Add star", messages[-1].text)[1])}}
            self.has_clicked = True
        thoughts = dict.fromkeys(("evaluation_previous_goal", "memory", "next_goal"), "")
        return ChatInvokeCompletion(completion=output_format(action=[action], **thoughts), usage=None)


async def play(world):
    browser = Browser(
        executable_path=launch_options(headless=False).get("executable_path"),
        headless=True,
        chromium_sandbox=False,
        enable_default_extensions=False,
    )
    opening = [{"navigate": {"url": world.urls["mail"], "new_tab": False}}]
    earlier = set(psutil.Process().children(recursive=True))
    await browser.start()
    chromium = set(psutil.Process().children(recursive=True)) - earlier
    try:
        await Agent("Star it.", Model(), browser=browser, initial_actions=opening, use_judge=False).run(max_steps=3)
    finally:
        # browser-use does not wait for its browser to end, and signals only the first process, which may be a script.
        for process in chromium:
            with suppress(psutil.NoSuchProcess):
                process.kill()


with LocalServer() as server:
    world = server.client.create(
        {
            "sites": {"mail": {"seed": "empty"}},
            "setup": [{"action": "mail.deliver", "args": {"id": "n1", "subject": "Room"}}],
            "expect": {"updated": {"site": "mail", "table": "emails", "where": {"id": "n1"}, "to": {"starred": True}}},
        }
    )
    asyncio.run(play(world))
    assert world.grade()["status"] == "passed"
    print("browser-use starred the message")
