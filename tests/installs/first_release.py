"""Work done for the first release, on this checkout's server: `python -m tests.installs.first_release [PREFIX...]`.

That release's 70 families are loaded here as a user's task files. Its own client then uses the server, and plays each
family's own solution in Chromium.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.released import COMMIT, ROOT, environment, python
from mocksites import LocalServer


def git(command, path):
    return subprocess.run(["git", command, f"{COMMIT}:{path}"], cwd=ROOT, capture_output=True, check=True).stdout


def copy_families(folder):
    """With the private modules that they share, which a user's tasks reach by relative imports."""
    subprocess.run(["tar", "--extract", "--directory", folder], input=git("archive", "fixtures/tasks"), check=True)
    (folder / "_documents.py").write_bytes(git("show", "seeds/mail/documents.py"))
    for file in folder.rglob("*.py"):
        text = file.read_text().replace("from mocksites.fixtures.tasks.", "from ..")
        file.write_text(text.replace("from mocksites.seeds.mail.documents ", "from .._documents "))


def main(prefixes):
    with tempfile.TemporaryDirectory() as tasks:
        (folder := Path(tasks, "first")).mkdir()
        copy_families(folder)
        with LocalServer("--tasks", tasks) as server:
            script = Path(__file__).with_name("first_client.py")
            settings = environment() | {"MOCKSITES_URL": server.url, "MOCKSITES_TOKEN": server.token}
            return subprocess.run([*python(released=True), script, *prefixes], env=settings).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
