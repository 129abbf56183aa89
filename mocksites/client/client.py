"""The control API, from Python."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import quote

import httpx
import msgspec

from mocksites.client import shapes
from mocksites.client.home import data_folder, find_token
from mocksites.release.tags import HEADER, checked_tag
from mocksites.world.errors import Invalid, unknown
from mocksites.world.folder import check_file_name

DEFAULT_URL = "http://127.0.0.1:8000"
Json = Mapping[str, Any]
Labels = Mapping[str, str] | Sequence[str] | str
_Actor = Literal["agent", "event", "evaluator"]


class ClientError(Exception):
    """The server turned a request down, or could not be reached, in which case `status` is None."""

    def __init__(self, detail: str, status: int | None = None, path: str = "", unknown: str | None = None) -> None:
        super().__init__(detail, status, path, unknown)
        self.unknown = unknown
        self.detail = detail
        self.status = status
        self.path = path

    def __str__(self) -> str:
        return f"{self.path}: {self.detail}" if self.path else self.detail


class Client:
    """A connection to a server, safe to share between threads.

    `url` defaults to `MOCKSITES_URL`, else to a local server. `token` defaults to `MOCKSITES_TOKEN`, else to the one
    that a server on this machine keeps in its data folder. With `release`, which defaults to `MOCKSITES_RELEASE`, every
    call raises `ClientError` unless the server is exactly that release.
    """

    def __init__(
        self, url: str | None = None, token: str | None = None, *, release: str | None = None, timeout: float = 120
    ) -> None:
        self._pin = os.environ.get("MOCKSITES_RELEASE") if release is None else release
        self._is_trusted = not self._pin
        try:
            if self._pin:
                checked_tag(self._pin)
        except Invalid as error:
            raise ClientError(error.message, path="release") from None
        self.url = (url or os.environ.get("MOCKSITES_URL") or DEFAULT_URL).rstrip("/")
        if "://" not in self.url:
            self.url = f"http://{self.url}"
        # A token that was pasted or read from a file often ends in a line break.
        self.token = (token or find_token() or "").strip() or None
        if self.token and not (self.token.isascii() and self.token.isprintable()):
            raise ClientError("It has a character that no HTTP header can carry. Copy it again.", path="token")
        try:
            self._http = httpx.Client(
                base_url=f"{self.url}/control/v1",
                headers={"Authorization": f"Bearer {self.token}"} if self.token else {},
                timeout=timeout,
                **http_options(self.url),
            )
        except httpx.InvalidURL as error:
            raise ClientError(f"{self.url!r} is not an address: {error}") from None

    def create(
        self,
        scenario: Json | None = None,
        *,
        task: str | None = None,
        variant: int | None = None,
        labels: Labels | None = None,
    ) -> World:
        """Make a world from a scenario, from a task, or from the default seeds."""
        body = {**(scenario or {}), **_given(task=task, variant=variant, labels=labels and _listed(labels))}
        return World(self, self._call("POST", "/worlds", body))

    def world(self, world_id: str) -> World:
        return World(self, self._call("GET", _world_path(world_id)))

    def worlds(self, label: Labels | None = None) -> Iterator[World]:
        """The live worlds that have every given label, newest first. `"run"` takes any value, `"run=7"` only that."""
        cursor = None
        while True:
            page = self._call("GET", "/worlds", label=_listed(label or ()), cursor=cursor)
            yield from (World(self, info) for info in page["worlds"])
            if (cursor := page["next"]) is None:
                return

    def delete_worlds(self, label: Labels) -> int:
        """Delete the worlds that have every given label, and say how many there were."""
        return int(self._call("DELETE", "/worlds", label=_listed(label))["deleted"])

    def import_world(self, export: bytes | str | os.PathLike[str]) -> World:
        """Make a new world from an export's bytes or file."""
        content = export if isinstance(export, bytes) else Path(export).read_bytes()
        answer = self._send("POST", "/worlds/import", content=content, headers={"Content-Type": "application/zip"})
        return World(self, answer.json())

    def sites(self) -> list[shapes.SiteInfo]:
        return list(self._call("GET", "/sites")["sites"])

    def tasks(self) -> list[shapes.TaskInfo]:
        return list(self._call("GET", "/tasks")["tasks"])

    def release(self) -> shapes.Release:
        release: shapes.Release = self._call("GET", "/release")
        return release

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def _call(self, method: str, route: str, body: Json | None = None, /, **query: Any) -> Any:
        content = None if body is None else msgspec.json.encode(body)
        headers = {"Content-Type": "application/json"}
        answer = self._send(method, route, content=content, params=_given(**query), headers=headers)
        return msgspec.json.decode(answer.content) if answer.content else None

    def _send(self, method: str, route: str, *, stream: bool = False, **options: Any) -> httpx.Response:
        if not self._is_trusted and route != "/release":
            # Ask first, so that nothing is written to the wrong server.
            self.release()
        try:
            answer = self._http.send(self._http.build_request(method, route, **options), stream=stream)
        except httpx.HTTPError as error:
            advice = "Start one with `mocksites serve`, or set MOCKSITES_URL."
            raise ClientError(f"No answer from a server at {self.url} ({error}). {advice}") from error
        # Every answer is checked, since a server can be replaced in the middle of a run. A proxy's error has no header.
        if self._pin and (answer.is_success or HEADER in answer.headers):
            served = answer.headers.get(HEADER, "no release of mocksites")
            self._is_trusted = served == self._pin
            if not self._is_trusted:
                answer.close()
                raise ClientError(f"The server at {self.url} is {served}, and this client is pinned to {self._pin}.")
        if answer.is_success:
            return answer
        try:
            problem = json.loads(answer.read())
            detail = str(problem["detail"])
        except (ValueError, KeyError, TypeError):
            problem, detail = {}, f"{self.url} answered {answer.status_code}, and not as a mocksites server does."
        if answer.status_code == 401:
            detail += f" This client takes it from MOCKSITES_TOKEN, else from {data_folder() / 'token'}."
        raise ClientError(detail, answer.status_code, problem.get("path", ""), problem.get("unknown"))


class World:
    """One episode's copy of every site. As a context manager, it deletes the world at the end.

    `urls` opens each site in this world, and `start_urls` are the tabs that the agent begins with. A fork's
    `resume_url` is the page that the agent was on. `folder` names the files that it starts with. `info` is all that
    the server said of the world.
    """

    def __init__(self, client: Client, info: shapes.WorldInfo) -> None:
        self.client = client
        self.info = info
        self.id = info["id"]
        self.urls = info["urls"]
        self.start_urls = info["start_urls"]
        self.resume_url = info["resume_url"]
        self.instruction = info["instruction"]
        # A server of the first release has none of these.
        self.closing = info.get("closing", "")
        self.answer_schema = info.get("answer_schema", {})
        self.folder = info.get("folder", [])
        self._path = _world_path(self.id)

    def __repr__(self) -> str:
        return f"<World {self.id}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.delete()

    @property
    def seq(self) -> int:
        """The journal's newest entry, asked of the server. It names this moment for `reset`, `fork` and `at`."""
        return int(self._call("GET", "")["seq"])

    def url(self, site: str, path: str = "/") -> str:
        """An address that opens `path` of a site in this world, for a browser."""
        if site not in self.urls:
            raise ClientError(unknown("site", site, self.urls), path="site")
        # The world is named in the query, or else in the path.
        base, _, query = self.urls[site].partition("?")
        path, mark, fragment = path.removeprefix("/").partition("#")
        return f"{base}{path}{query and ('&' if '?' in path else '?')}{query}{mark}{fragment}"

    def direct_url(self, site: str, path: str = "") -> str:
        """An address of a site in this world that needs neither cookies nor DNS, for git and HTTP libraries."""
        return f"{self.client.url}/_w/{quote(self.id, safe='')}/{site}{path and '/'}{path.removeprefix('/')}"

    def state(self, site: str, *, at: int | None = None) -> shapes.State:
        state: shapes.State = self._call("GET", f"/state/{site}", at=at)
        return state

    def put_state(self, site: str, data: Json | None = None, *, hidden: Json | None = None) -> shapes.State:
        """Replace the documents that are given."""
        state: shapes.State = self._call("PUT", f"/state/{site}", _given(data=data, hidden=hidden))
        return state

    def patch_state(self, site: str, data: Json | None = None, *, hidden: Json | None = None) -> shapes.State:
        """Merge into the documents: objects merge, and anything else replaces."""
        state: shapes.State = self._call("PATCH", f"/state/{site}", _given(data=data, hidden=hidden))
        return state

    def query(self, site: str, path: str, *, hidden: bool = False, at: int | None = None) -> list[Any]:
        """The values that a JSONPath finds in a site's data, or in its hidden state."""
        return [match["value"] for match in self.matches(site, path, hidden=hidden, at=at)]

    def matches(self, site: str, path: str, *, hidden: bool = False, at: int | None = None) -> list[shapes.Match]:
        """As `query`, with the place of each value."""
        part = {"in": "hidden" if hidden else "data"}
        return list(self._call("GET", "/query", site=site, path=path, at=at, **part)["matches"])

    def changes(
        self, *, since: int | None = None, actor: _Actor | None = None, at: int | None = None
    ) -> list[shapes.Change]:
        """Net changes since the baseline or a seq, up to the head or to `at`."""
        return list(self._call("GET", "/changes", since=since, actor=actor, at=at)["changes"])

    def journal(self, *, after: int = 0) -> list[shapes.JournalEntry]:
        return list(self._call("GET", "/journal", after=after)["entries"])

    def stream(self, *, after: int = 0) -> Iterator[shapes.JournalEntry]:
        """Entries as they are written. It ends when the world or the server does; call it again to resume."""
        answer = self.client._send("GET", f"{self._path}/stream", params={"after": after}, stream=True)
        try:
            # Not iter_lines, which also splits at characters that JSON text may hold.
            pending = b""
            for chunk in answer.iter_bytes():
                *lines, pending = (pending + chunk).split(b"\n")
                yield from (json.loads(line[5:]) for line in lines if line.startswith(b"data:"))
        except httpx.HTTPError as error:
            raise ClientError(f"The stream from {self.client.url} broke off ({error}).") from error
        finally:
            answer.close()

    def act(
        self,
        action: str,
        args: Json | None = None,
        *,
        actor: _Actor | None = None,
        user: str | int | None = None,
    ) -> shapes.Outcome:
        """Run an action such as `mail.deliver`. `user` names which of the site's own people does it."""
        outcome: shapes.Outcome = self._call(
            "POST", "/actions", _given(action=action, args=args, actor=actor, user=user)
        )
        return outcome

    def events(self) -> list[shapes.EventStatus]:
        return list(self._call("GET", "/events")["events"])

    def add_events(self, events: Sequence[Json]) -> list[shapes.EventStatus]:
        """Script more events. Their `after` counts from now."""
        return list(self._call("POST", "/events", {"events": events})["events"])

    def clock(self) -> shapes.ClockReading:
        reading: shapes.ClockReading = self._call("GET", "/clock")
        return reading

    def advance(self, by: float | str) -> shapes.ClockReading:
        """Move the clock on by seconds, or by a duration such as `"5m"`. What falls due happens."""
        reading: shapes.ClockReading = self._call("POST", "/clock", {"advance": by})
        return reading

    def files(self, site: str | None = None) -> list[shapes.File]:
        return list(self._call("GET", "/files", site=site)["files"])

    def add_file(self, site: str, name: str, content: bytes) -> shapes.File:
        files = {"files": (name, content)}
        added: shapes.Files = self.client._send(
            "POST", f"{self._path}/files", params={"site": site}, files=files
        ).json()
        return added["files"][0]

    def read_file(self, filename: str) -> bytes:
        """The bytes of the file with this `filename`, or at this `url`."""
        name = quote(filename.removeprefix("/api/files/"), safe="")
        return self.client._send("GET", f"{self._path}/files/{name}").content

    def ask(self, text: str) -> str:
        """Put the agent's question to the user, and give the reply."""
        return str(self._call("POST", "/messages", {"text": text})["text"])

    def messages(self, *, after: int = 0) -> list[shapes.Message]:
        """What the user has said after a seq, asked or unasked."""
        return list(self._call("GET", "/messages", after=after)["messages"])

    def tick(self, by: float | str, *, after: int = 0) -> shapes.News:
        """In one request, move the clock on, and hear of all after a seq: the head, and what the user has said."""
        news: shapes.News = self._call("POST", "/tick", {"advance": by, "after": after})
        return news

    def fill_folder(self, folder: str | os.PathLike[str]) -> list[Path]:
        """Write the files that the agent starts with into a folder that exists."""
        for name in self.folder:
            try:
                # An imported world may name anything.
                check_file_name(name, "folder")
            except Invalid as error:
                raise ClientError(error.message, path=error.path) from None
            answer = self.client._send("GET", f"{self._path}/folder/{quote(name, safe='')}")
            Path(folder, name).write_bytes(answer.content)
        return [Path(folder, name) for name in self.folder]

    def reset(self, to: int | None = None) -> int:
        """Go back to the baseline, or to a seq. Returns the new head."""
        return int(self._call("POST", "/reset", _given(to=to))["seq"])

    def fork(self, *, at: int | None = None, count: int = 1) -> list[World]:
        """New worlds that carry on from the head, or from a seq."""
        return [World(self.client, info) for info in self._call("POST", "/fork", _given(at=at, count=count))["worlds"]]

    def grade(
        self,
        answer: Any = None,
        *,
        url: str | None = None,
        expect: Json | Sequence[Json] | None = None,
        allow: Sequence[Json] | None = None,
        pass_above: float | None = None,
        scores: Json | None = None,
        at: int | None = None,
        view: Literal["evaluator", "agent"] | None = None,
    ) -> shapes.Verdict:
        """The verdict so far, or as of a seq. `expect`, `allow` and `pass_above` each replace the world's own."""
        expectations = _given(expect=expect, allow=allow, pass_above=pass_above)
        body = _given(answer=answer, url=url, scores=scores, at=at, view=view) | expectations
        verdict: shapes.Verdict = self._call("POST", "/grade", body)
        return verdict

    def step(
        self,
        by: float | str,
        answer: Any = None,
        *,
        after: int = 0,
        url: str | None = None,
        expect: Json | Sequence[Json] | None = None,
        allow: Sequence[Json] | None = None,
        pass_above: float | None = None,
        scores: Json | None = None,
        view: Literal["evaluator", "agent"] | None = None,
    ) -> shapes.Step:
        """`tick` and then `grade`, in one request. It gives what `tick` does, and the `verdict`."""
        expectations = _given(expect=expect, allow=allow, pass_above=pass_above)
        body = _given(advance=by, after=after, answer=answer, url=url, scores=scores, view=view)
        step: shapes.Step = self._call("POST", "/step", body | expectations)
        return step

    def export(self) -> bytes:
        """The whole world as one file."""
        return self.client._send("GET", f"{self._path}/export").content

    def delete(self) -> None:
        """Delete the world, unless it is gone already. Its forks live on."""
        try:
            self._call("DELETE", "")
        except ClientError as error:
            if error.status != 410:
                raise

    def _call(self, method: str, route: str, body: Json | None = None, /, **query: Any) -> Any:
        return self.client._call(method, self._path + route, body, **query)


def http_options(url: str) -> dict[str, Any]:
    """How httpx should reach a server at `url`."""
    return {
        # A proxy named in the environment could not reach this machine's loopback.
        "trust_env": httpx.URL(url).host not in ("127.0.0.1", "localhost", "::1"),
        # Loading the certificates takes longer than most commands do. This way, SSL_CERT_FILE counts on any host.
        "verify": url.startswith("https:") and httpx.create_ssl_context(),
    }


def _world_path(world_id: str) -> str:
    return f"/worlds/{quote(world_id, safe='')}"


def _given(**members: Any) -> dict[str, Any]:
    return {name: value for name, value in members.items() if value is not None}


def _listed(labels: Labels) -> list[str]:
    if isinstance(labels, Mapping):
        return [f"{name}={value}" for name, value in labels.items()]
    return [labels] if isinstance(labels, str) else list(labels)
