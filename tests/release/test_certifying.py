"""A release takes the evidence of a full `mocksites check`."""

import json
import shutil

import pytest

from mocksites.cli.pinning.evidence import certified_in
from mocksites.episodes.certify.certification import Certificate
from mocksites.episodes.certify.results import Basis, Results
from mocksites.release.manifests import Certified, known_tags, manifest_of, read_manifest
from mocksites.tasks.catalogue import Catalogue
from mocksites.world.errors import Conflict
from tests.release.checkout import TAG, Checkout

# Its manifest is older than the field, and a manifest is never rewritten.
FIRST = "v2026.12.25"
TASK = """
instruction: Name the bird.
scenario: {sites: {mail: {seed: empty}}}
expect: {name: Said so, answer: plover}
solution: [{answer: plover}]
near_misses: [{name: says otherwise, fails: Said so, answer: never}]
"""


def is_certified(manifest):
    return manifest.certified == Certified(manifest.digest, len(manifest.tasks) * manifest.variants)


def test_every_release_was_certified_whole():
    lacking = [tag for tag in known_tags() if tag != FIRST and not is_certified(manifest_of(tag))]
    assert not lacking, "Remove its manifest, and make it again with `mocksites release create TAG --checked DIR`."


def test_folders_add_up_but_a_gap_a_failure_or_another_server_is_named(tmp_path, monkeypatch):
    def keep(folder, task, variant, problems=(), server=None, source=tmp_path / "shipped"):
        (tmp_path / folder).mkdir(exist_ok=True)
        basis = Basis(Catalogue([source]).families.values(), server)
        Results(tmp_path / folder, basis).keep(Certificate(task, variant, list(problems)))

    def refusal(*folders):
        with pytest.raises(Conflict) as refused:
            certified_in([tmp_path / folder for folder in folders], 2)
        return str(refused.value)

    for source, text in {"shipped": TASK, "namesakes": TASK.replace("never", "no")}.items():
        (tmp_path / source).mkdir()
        for name in "ab":
            (tmp_path / source / f"{name}.yaml").write_text(text)
    monkeypatch.setattr("mocksites.cli.pinning.evidence.SHIPPED", tmp_path / "shipped")
    monkeypatch.setattr("mocksites.tasks.catalogue.SHIPPED", tmp_path / "none")
    keep("one", "a", 0)
    keep("one", "a", 1, server="sha256:other")
    keep("one", "b", 0, source=tmp_path / "namesakes")
    assert refusal("one").splitlines() == [
        "3 of 4 are not certified for these files.",
        "  1 changed since: b (0)",
        "  1 checked with other files: a (1)",
        "  1 not checked: b (1)",
        f"Run: mocksites check --variant 0-1 --out {tmp_path}/one",
    ]
    for task, variant in [("a", 1), ("b", 0), ("b", 1)]:
        keep("two", task, variant)
    assert certified_in([tmp_path / "one", tmp_path / "two"], 2).certificates == 4
    keep("two", "a", 0, ["It failed."])
    assert "1 failed: a (0)" in refusal("one", "two")


@pytest.mark.slow
@pytest.mark.browser
def test_a_release_records_a_check_of_exactly_its_files(tmp_path):
    copy = Checkout.copied(tmp_path / "checkout")
    shutil.rmtree(copy.path / "fixtures/tasks")
    (copy.path / "fixtures/tasks").mkdir()
    for name in ("bird", "wader"):
        (copy.path / f"fixtures/tasks/{name}.yaml").write_text(TASK)
    copy.commit("Work")
    create = ("release", "create", TAG, "--variants", "1", "--checked", out := tmp_path / "proofs")
    checked = copy.run("check", "--out", out, "--no-screenshots")
    assert checked.returncode == 0, checked.stdout + checked.stderr
    kept = {path.name for path in (out / "bird/variant-0").rglob("*.*")}
    assert kept == {"episode.json", "verdict.json", "world.zip"}

    with copy.edited("mocksites/sites/shop/__init__.py"):
        copy.commit("Change")
        refused = copy.run(*create)
    assert refused.returncode == 1 and "2 checked with other files: bird (0), wader (0)" in refused.stderr

    with (copy.path / "fixtures/tasks/wader.yaml").open("a") as file:
        file.write("tags: [mended]\n")
    copy.commit("Change it back, and mend a task")
    refused = copy.run(*create)
    assert refused.returncode == 1 and "1 of 2 are not" in refused.stderr and "changed since: wader" in refused.stderr
    assert not copy.manifest.exists()

    assert "Resuming: 1 of 2" in copy.run("check", "--out", out, "--no-screenshots").stdout
    made = copy.run(*create)
    assert (made.returncode, made.stderr) == (0, "") and is_certified(read_manifest(copy.manifest))
    assert json.loads(copy.manifest.read_bytes())["certified"]["certificates"] == 2
