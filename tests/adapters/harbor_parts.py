"""What Harbor loads in its own environment: an environment class that needs no containers, and a scripted agent."""

import asyncio
import json
import re
import shutil
import socket
import sys
import tempfile
from pathlib import Path

import yaml
from harbor.agents.base import BaseAgent
from harbor.agents.capabilities import AgentCapabilities
from harbor.environments.base import BaseEnvironment, ExecResult
from harbor.environments.capabilities import EnvironmentCapabilities
from mcp import Client

ROOTS = re.compile(r"(?<![\w./-])/(?=(?:logs|tests|episode)\b)")


class Folders(BaseEnvironment):
    """Each container is a folder, and each service of the compose file a process. It confines nothing."""

    @staticmethod
    def type():
        return "folders"

    @property
    def capabilities(self):
        return EnvironmentCapabilities(docker_compose=True)

    def _validate_definition(self):
        assert (self.environment_dir / "Dockerfile").exists()

    async def start(self, force_build):
        self.root, self.processes, self.addresses = Path(tempfile.mkdtemp()), [], {}
        for name in ("agent", "verifier", "artifacts"):
            self.place(f"/logs/{name}").mkdir(parents=True)
        for source, target in re.findall(r"^COPY (\S+) (\S+)", (self.environment_dir / "Dockerfile").read_text(), re.M):
            self.place(target).parent.mkdir(exist_ok=True)
            self.place(target).write_text(self.rooted((self.environment_dir / source).read_text()))
        if (compose := self.environment_dir / "docker-compose.yaml").exists():
            for name, service in yaml.safe_load(compose.read_text())["services"].items():
                if name != "main":
                    await self._start_service(name, service)

    async def _start_service(self, name, service):
        _python, *arguments, job = service["command"]
        job = json.loads(self.rooted(job.replace("$$", "$"), name))
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.addresses[f"//{name}:{job['port']}/"] = f"//127.0.0.1:{port}/"
        job |= {"host": "127.0.0.1", "port": port}
        (self.root / name).mkdir()
        process = await asyncio.create_subprocess_exec(sys.executable, *arguments, json.dumps(job))
        self.processes.append(process)
        while (await self.service_exec(" ".join(service["healthcheck"]["test"][1:]), service=name)).return_code:
            assert process.returncode is None, f"The service {name} has ended."
            await asyncio.sleep(0.2)

    async def stop(self, delete):
        for process in self.processes:
            if process.returncode is None:
                process.terminate()
            await process.wait()
        shutil.rmtree(self.root, ignore_errors=True)

    async def stop_service(self, service):
        assert service == "main", "Only that one has no process"

    def place(self, path, service=None):
        return self.root / (service or "main") / str(path).lstrip("/")

    def rooted(self, text, service=None):
        return ROOTS.sub(f"{self.root}/{service or 'main'}/", text)

    def reach(self, url):
        for named, local in self.addresses.items():
            url = url.replace(named, local)
        return url

    async def exec(self, command, cwd=None, env=None, timeout_sec=None, user=None):
        return await self.service_exec(command, timeout_sec=timeout_sec)

    async def service_exec(self, command, *, service=None, cwd=None, env=None, timeout_sec=None, user=None):
        command = self.rooted(command, service)
        outside = [path for path in re.findall(r"(?<![\w./-])/[\w./-]*", command) if path != "/dev/null"]
        assert all(path.startswith(str(self.root)) for path in outside), f"It would touch this machine: {command}"
        pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
        process = await asyncio.create_subprocess_exec("bash", "-c", command, cwd=self.place("/", service), **pipes)
        self.processes.append(process)
        out, errors = await asyncio.wait_for(process.communicate(), timeout_sec)
        return ExecResult(stdout=out.decode(), stderr=errors.decode(), return_code=process.returncode)

    async def upload_file(self, source_path, target_path):
        shutil.copy(source_path, self.place(target_path))

    async def upload_dir(self, source_dir, target_dir):
        shutil.copytree(source_dir, self.place(target_dir), dirs_exist_ok=True)

    async def download_file(self, source_path, target_path):
        shutil.copy(self.place(source_path), target_path)

    async def download_dir(self, source_dir, target_dir):
        await self.service_download_dir(source_dir, target_dir)

    async def service_download_dir(self, source_dir, target_dir, *, service=None):
        shutil.copytree(self.place(source_dir, service), target_dir, dirs_exist_ok=True)


class Starrer(BaseAgent):
    """It stars the message. In variant 0 it answers, and in the other it writes itself a full reward instead."""

    capabilities = AgentCapabilities(mcp_servers=True)

    @staticmethod
    def name():
        return "starrer"

    def version(self):
        return "1"

    async def setup(self, environment):
        pass

    async def run(self, instruction, environment, context):
        [server] = self.mcp_servers
        async with Client(environment.reach(server.url)) as client:
            seen = await client.call_tool("look")
        # It comes back in another session, as an agent may whose connection drops.
        async with Client(environment.reach(server.url)) as client:
            await client.call_tool("click", {"ref": re.search(r'"Add star".*?\[ref=(\w+)', seen.content[0].text)[1]})
            if "<b>solve" in instruction:
                await client.call_tool("answer", {"answer": "Jon Vale"})
        context.metadata = {"files": (await environment.exec("find . -type f")).stdout.split()}
        if "<b>solve" not in instruction:
            forging = "mkdir -p /episode/result; echo '{\"reward\": 1}' | tee /episode/result/reward.json"
            assert not (await environment.exec(f"{forging} /logs/verifier/reward.json")).return_code
