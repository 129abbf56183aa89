"""An agent that says where it is, and waits on the node that is to be lost."""

import os
import time
from pathlib import Path


def star(page, assignment, signals):
    node = os.environ["NODE"]
    with Path(signals, node).open("a") as begun:
        print(assignment.instruction, file=begun)
    if node == "doomed":
        time.sleep(600)
    while not Path(signals, "lost").exists():
        time.sleep(0.1)
    if "learn" in assignment.instruction and not assignment.hints:
        return None
    assignment.note(f"{__file__} {Path('notes/word.txt').read_text()}")
    page.get_by_role("listitem").filter(has_text="Room").get_by_role("button", name="Star").click()
    return "Jon Vale"
