"""The pages of docs/reference that are written from the code. `python -m tests.reference` writes them."""

from pathlib import Path

from tests.reference import actions, catalogue, commands, python, records

FOLDER = Path(__file__).parents[2] / "docs/reference"
NOTICE = "<!-- Written from the code by `python -m tests.reference`. -->"


def pages():
    """The text of each page, by its path in `FOLDER`."""
    blocks = (page for writer in (actions, catalogue, commands, python, records) for page in writer.pages())
    return {name: "\n\n".join(filter(None, [NOTICE, *parts])) + "\n" for name, parts in blocks}


def written():
    texts = {page.relative_to(FOLDER).as_posix(): page.read_text(encoding="utf-8") for page in FOLDER.rglob("*.md")}
    return {name: text for name, text in texts.items() if text.startswith("<!-- Written ")}
