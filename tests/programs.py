"""Programs that some tests use for real."""

import os
import shutil
import socket
import time

import pytest


def require(name, found=None):
    """The program's path. Without it a test is skipped, except in CI."""
    if not (path := found or shutil.which(name)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def workers(server):
    """The process ids of a `LocalServer`'s workers."""
    return children(server.pid)


def children(parent):
    if not os.path.isdir("/proc/self/task"):
        pytest.skip("needs Linux's /proc")
    with open(f"/proc/{parent}/task/{parent}/children") as listed:
        return [int(pid) for pid in listed.read().split()]


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
