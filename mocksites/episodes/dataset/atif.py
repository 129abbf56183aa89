"""An episode in Harbor's Agent Trajectory Interchange Format."""

from __future__ import annotations

from pathlib import PurePosixPath
from typing import Any

import msgspec

from mocksites.episodes.dataset.rows import Row, Step


def trajectory(row: Row) -> dict[str, Any]:
    """The user's turn has the first screen, and each action's result is the next. Pictures lie beside the file."""
    opening = [_text(f"{row.instruction}\n\n{row.closing}".strip()), *(_seen(row.steps[0]) if row.steps else ())]
    steps: list[dict[str, Any]] = [{"step_id": 1, "source": "user", "message": opening}]
    for number, step in enumerate(row.steps, start=1):
        arguments, call = dict(step.action), f"call-{number}"
        turn: dict[str, Any] = {
            "step_id": number + 1,
            "source": "agent",
            "message": step.note,
            "tool_calls": [{"tool_call_id": call, "function_name": arguments.pop("type"), "arguments": arguments}],
            "extra": {"reward": step.reward, "box": step.box},
        }
        if number < len(row.steps):
            refusal = [_text(f"Error: {step.error}")] if step.error else []
            turn["observation"] = {"results": [{"source_call_id": call, "content": refusal + _seen(row.steps[number])}]}
        # No model took a solution's steps.
        steps.append(turn if row.role == "agent" else turn | {"llm_call_count": 0})
    about = {name: value for name, value in msgspec.to_builtins(row).items() if name not in ("steps", "instruction")}
    return {
        "schema_version": "ATIF-v1.7",
        "session_id": row.id,
        "agent": {"name": row.agent or f"mocksites-{row.role}", "version": row.release},
        "steps": steps,
        "final_metrics": {"total_steps": len(steps), "extra": {"reward": row.verdict.reward}},
        "extra": about,
    }


def _seen(step: Step) -> list[dict[str, Any]]:
    parts = [_text(f"Address: {step.url}"), *(_text(f"The user says: {message}") for message in step.messages)]
    if step.screenshot:
        source = {"media_type": "image/png", "path": PurePosixPath(step.screenshot).name}
        parts.append({"type": "image", "source": source})
    return [*parts, _text(step.tree)] if step.tree else parts


def _text(text: str) -> dict[str, Any]:
    return {"type": "text", "text": text}
