"""Run in Inspect's environment, with the star's place and a folder. Its mock model follows a script for each sample."""

import base64
import io
import json
import sys
from pathlib import Path

from inspect_ai import eval as evaluate
from inspect_ai.agent import react
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.tool._tools._computer import is_computer_tool_info
from PIL import Image

STAR, OUT = json.loads(sys.argv[1]), Path(sys.argv[2])


def computer(action, **more):
    return "computer", {"action": action, **more}


SCRIPTS = {
    "<b>solve": [
        computer("screenshot"),
        computer("left_click", coordinate=[5000, 5]),
        ("computer", {"actions": [{"action": "left_click", "coordinate": STAR}, {"action": "screenshot"}]}),
        "Answer: Jon Vale",
    ],
    "<b>raise": [computer("wait", duration=1)] * 9,
    "seating plan": [
        ("read_file", {"name": "plan.csv"}),
        ("ask_user", {"text": "Which room?"}),
        computer("wait", duration=30),
        computer("type", coordinate=[600, 58], clear_before_typing=True, text="mail", press_enter=True),
        computer("navigate", text="/sent"),
        "I gave up.",
    ],
    "<b>die": [computer("left_click", coordinate=STAR), ("submit", {"answer": "Answer: Ada"})],
}
shown = {}


def play(messages, tools, _choice, _config):
    [word] = [word for word in SCRIPTS if any(word in message.text for message in messages if message.role == "user")]
    assert [tool.name for tool in tools if is_computer_tool_info(tool)] == ["computer"]
    shown[word] = messages
    move = SCRIPTS[word][sum(message.role == "assistant" for message in messages)]
    output = ModelOutput.from_content("", move) if isinstance(move, str) else ModelOutput.for_tool_call("", *move)
    # Otherwise the mock counts tokens, and downloads a tokenizer to do so.
    output.usage = ModelUsage()
    return output


def run(solver=None, **arguments):
    model = get_model("mockllm/model", custom_outputs=play, memoize=False)
    [log] = evaluate(
        "mocksites/tasks", model, task_args=arguments, solver=solver, log_dir=str(OUT / "logs"), display="none"
    )
    assert log.status == "success", log.error
    return log, {sample.id: sample.scores["verdict"] for sample in log.samples}


def pictures(messages):
    parts = [part for message in messages if not isinstance(message.content, str) for part in message.content]
    return [
        Image.open(io.BytesIO(base64.b64decode(part.image.split(",")[1]))) for part in parts if part.type == "image"
    ]


log, scores = run(tasks="desk/star", variants="0-1", max_steps=6, keep=str(OUT / "kept"))
assert scores["desk/star/0"].value == {"reward": 1, "passed": 1, "score": 1, "completion": 1, "violated": 0}
assert scores["desk/star/1"].value["reward"] == 0 and scores["desk/star/1"].metadata["status"] == "failed"
assert {score.name: score.metrics["mean"].value for score in log.results.scores}["passed"] == 0.5
assert [picture.size for picture in pictures(shown["<b>solve"])] == [(1366, 768)], "Only the latest, at Inspect's size"
assert any("That failed: (5000, 5) is outside" in message.text for message in shown["<b>solve"])
assert "no steps left" in shown["<b>raise"][-1].text

run(tasks=["office/plan"], keep=str(OUT / "kept"))
told = [(message.role, message.text) for message in shown["seating plan"]]
assert "In your folder: plan.csv" in told[1][1] and ("tool", "Guest,Seat\nAda,1") in told, told
assert any(role == "tool" and "We are in room 2." in text for role, text in told), told
assert ("user", "The user says: Sorry, we have moved to room 4.") in told, told
assert not any("failed" in text for _, text in told), told

from mocksites.adapters.inspect_ai import browser_tools  # noqa: E402 The runs above found it by its entry point.

_, scores = run(react(tools=browser_tools()), tasks="desk/star", variants=2)
assert scores["desk/star/2"].value["reward"] == 0.75

print("The samples scored as they should.")
