"""A real Ray cluster on loopback, which contacts nothing outside. Each node has a temporary folder of its own.

As a program, it starts a node for each line that it reads. Ray takes some of its settings on being imported.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

#: For whatever joins the cluster, too.
KEPT_IN = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # With statistics off, Ray still reports once that they are. This is no address, so that ends before any socket.
    "RAY_USAGE_STATS_REPORT_URL": "off",
    # Despite its name it holds on Linux. Without it, Ray learns its own address by aiming a socket at a public one.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_AUTH_MODE": "disabled",
}


class Nodes:
    def __enter__(self):
        # Short, since Ray makes sockets in it.
        self.folder = Path(tempfile.mkdtemp(prefix="ray"))
        # Without this file the dashboard asks three clouds' metadata services where it is, even with statistics off.
        (self.folder / "ray_bootstrap_config.yaml").write_text("{}")
        places = {"HOME": str(self.folder), "RAY_TMPDIR": str(self.folder)}
        # Playwright's own Chromium is there.
        places["XDG_CACHE_HOME"] = os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache"))
        self._program = subprocess.Popen(
            [sys.executable, "-P", __file__],
            cwd=self.folder,
            env=os.environ | KEPT_IN | places,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        #: By a node's name, the id of the process that starts all of its others.
        self.raylets = {}
        return self

    def __exit__(self, *exception):
        _end(self._program.pid)
        self._program.communicate()
        shutil.rmtree(self.folder, ignore_errors=True)

    def add(self, name, cpus=1):
        """The first is the head. Its workers have `name` in NODE."""
        print(name, cpus, file=self._program.stdin, flush=True)
        said = next(line for line in self._program.stdout if line.startswith("Started"))
        _, self.address, raylet = said.split()
        self.raylets[name] = int(raylet)

    def lose(self, name):
        """End every process of a node at once, as when its machine goes."""
        _end(self.raylets.pop(name))


def _end(first):
    for process in _descendants(first):
        with suppress(ProcessLookupError):
            os.kill(process, signal.SIGKILL)


def _descendants(process):
    found = [process]
    for listing in Path(f"/proc/{process}/task").glob("*/children"):
        with suppress(OSError):
            found += [each for child in listing.read_text().split() for each in _descendants(int(child))]
    return found


if __name__ == "__main__":
    from ray.cluster_utils import Cluster

    cluster = Cluster(enable_token_auth=False)
    for name, cpus in map(str.split, sys.stdin):
        Path(name).mkdir()
        os.environ |= {"NODE": name, "TMPDIR": str(Path(name).resolve())}
        node = cluster.add_node(
            node_ip_address="127.0.0.1",
            num_cpus=int(cpus),
            # Looking for a TPU can lead to a metadata service too.
            resources={"TPU": 0},
            include_dashboard=False,
            include_log_monitor=False,
            no_monitor=True,
            dashboard_agent_listen_port=0,
        )
        print("Started", cluster.address, node.all_processes["raylet"][0].process.pid, flush=True)
