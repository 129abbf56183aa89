"""Write the pages. Each argument is a file with the output of `mocksites check --json`, whose steps are noted first."""

import json
import sys
from pathlib import Path

from tests.reference import FOLDER, catalogue, pages, written

for report in sys.argv[1:]:
    catalogue.note_steps(json.loads(Path(report).read_bytes()))
texts = pages()
for name in written():
    (FOLDER / name).unlink()
for name, text in texts.items():
    (FOLDER / name).parent.mkdir(exist_ok=True)
    (FOLDER / name).write_text(text, encoding="utf-8")
