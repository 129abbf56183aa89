"""What `--ray` is made of, with no cluster."""

import contextlib
import dataclasses
from pathlib import Path

import click
import kubernetes_validate
import pytest
import yaml
from click.testing import CliRunner

from mocksites.cli import main
from mocksites.cli._cluster import worker_options
from mocksites.episodes.certify.certification import Settings
from mocksites.episodes.cluster import parcels
from mocksites.episodes.cluster.worker import Briefing, ClusterError, SentJob, Worker
from mocksites.episodes.cluster.works import Checking, Work
from mocksites.release.digests import package_digest
from mocksites.world.errors import Invalid
from tests.programs import free_port

ROOT = Path(__file__).parents[2]


def write(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(name)


def test_secrets_environments_and_results_are_not_sent(tmp_path, monkeypatch):
    write(tmp_path, "a.py", "bin/go", ".env", ".git/x", "env/pyvenv.cfg", "env/lib/b.py", "out/x", "__pycache__/a")
    (tmp_path / "bin/go").chmod(0o755)
    parcel = parcels.pack_sources(tmp_path, [tmp_path], tmp_path / "out")
    assert parcel == {"a.py": (b"a.py", False), "bin/go": (b"bin/go", True)}
    monkeypatch.setattr(parcels, "MOST_SENT_BYTES", 5)
    with pytest.raises(Invalid, match="would be sent to each worker"):
        parcels.pack_sources(tmp_path, [tmp_path], None)


def test_an_episode_that_arrives_replaces_its_own_folder_and_is_finished_last(tmp_path):
    write(tmp_path, "t/variant-0/attempt-1/episode.json", "t/variant-0/attempt-2/outage.txt")
    names = ["episode.json", "world.zip", "world.zip/impossible"]
    with pytest.raises(OSError):
        parcels.unpack({f"t/variant-0/attempt-2/{name}": (b"", False) for name in names}, tmp_path)
    left = sorted(file.relative_to(tmp_path).as_posix() for file in tmp_path.rglob("*") if file.is_file())
    assert left == ["t/variant-0/attempt-1/episode.json", "t/variant-0/attempt-2/world.zip"]


def test_a_worker_names_the_users_own_files_and_refuses_what_it_cannot_do(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tasks = {"/home/tasks": {"broken.py": (b"def task(variant):\n    return 1 / 0\n", False)}}
    briefing = Briefing(Checking(Settings()), server.url, server.token, "a=b", package_digest("mocksites"), tasks, {})
    faults = {"Install the same files": {"digest": "sha256:0"}, "every node can reach": {"token": "wrong"}}
    for complaint, changes in faults.items():
        with pytest.raises(ClusterError, match=f"(?s)On the node .*{complaint}"):
            (worker := Worker()).begin(dataclasses.replace(briefing, **changes))
        worker.end()
    (worker := Worker()).begin(briefing)
    certificate, files = worker.do(SentJob("broken", "/home/tasks", "broken.py", 0, 1, {}))
    worker.end()
    assert certificate["problems"][0].startswith("/home/tasks/broken.py:2: ZeroDivisionError") and not files


def test_a_worker_is_given_an_errand_alone_and_not_its_whole_day(server, tmp_path, monkeypatch):
    class Naming(Work):
        out = None

        def begin(self, client, out):
            return contextlib.nullcontext(lambda job: job.family.errand)

    monkeypatch.chdir(tmp_path)
    (worker := Worker()).begin(Briefing(Naming(), server.url, server.token, "a=b", package_digest("mocksites"), {}, {}))
    assert worker.do(SentJob("day/short:mugs", None, "day/short.py", 0, 1, {}, "mugs")) == ("mugs", {})
    worker.end()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["check", "--ray", "head"], "Expected HOST:PORT, or auto"),
        (["check", "--ray", "127.0.0.1:{port}"], "Cannot join the Ray cluster at 127.0.0.1"),
        (["check", "--workers", "65"], "For more, use --ray"),
        (["check", "--ray-cpus", "2"], "--ray-cpus is for --ray"),
        (["run", "--agent", "a:b", "--out", "out", "--send", "."], "--send is for --ray"),
        (["run", "--agent", "a:b", "--out", "out", "--send", "..", "--ray", "head"], "not under the working directory"),
    ],
)
def test_bad_flags_are_refused(arguments, complaint, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    given = [one.format(port=free_port()) for one in arguments]
    result = CliRunner().invoke(main, [*given, "mail/room-change", "--server", server.url, "--token", server.token])
    assert result.exit_code and complaint in result.output


@pytest.mark.parametrize(("cores", "usual", "every"), [(1, 1, 1), (2, 1, 2), (6, 3, 6), (64, 8, 8)])
def test_workers_follow_the_cores_that_the_process_may_use(cores, usual, every, monkeypatch):
    def workers(*arguments, **options):
        command = click.command()(worker_options(lambda workers, **_others: click.echo(workers), **options))
        return int(CliRunner().invoke(command, arguments).output)

    monkeypatch.setattr("os.sched_getaffinity", lambda _process: set(range(cores)), raising=False)
    assert (workers(), workers(every_core=True), workers("--workers=5", every_core=True)) == (usual, every, 5)


def test_the_kuberay_manifest_fits_kubernetes_ray_and_our_pins():
    from ray.scripts.scripts import start

    claim, cluster = yaml.safe_load_all((ROOT / "deploy/kuberay.yaml").read_text())
    groups = [cluster["spec"]["headGroupSpec"], *cluster["spec"]["workerGroupSpecs"]]
    pods = [{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "node"}, **one["template"]} for one in groups]
    for manifest in (claim, *pods):
        kubernetes_validate.validate(manifest, kubernetes_validate.utils.latest_version(), strict=True)
    for group in groups:
        start.make_context("start", [f"--{name}={value}" for name, value in group["rayStartParams"].items()])
    assert f"ray=={cluster['spec']['rayVersion']}\n" in (ROOT / "constraints.txt").read_text()
    assert pods[0]["spec"]["volumes"][0]["persistentVolumeClaim"]["claimName"] == claim["metadata"]["name"]
