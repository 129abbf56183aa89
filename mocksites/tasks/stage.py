"""A site's two parts in a story: its stage, on which things are set up and checked, and its driver in the browser."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, TypeVar

from mocksites.kit.installed import installed_sites
from mocksites.tasks.rows import showing
from mocksites.world.errors import Invalid
from mocksites.world.values import Record

if TYPE_CHECKING:
    from playwright.sync_api import Locator, Page

    from mocksites.tasks.agent import Agent
    from mocksites.tasks.story import Story

Part = TypeVar("Part")


class Step:
    """Something that a story does in the world, at the start or in an event."""

    def __init__(self, written: dict[str, Any], name: str | None) -> None:
        self._written = written
        self._name = name

    def ref(self, path: str = "") -> Record:
        """A reference to a set-up step's result, or to a `path` in it such as `id`."""
        if self._name is None:
            raise Invalid("Only a set-up step's result can be referred to, and this step is part of an event.")
        # A world keeps the result of each step that has an id, so only one that is referred to gets it.
        return reference(f"setup.{self._written.setdefault('id', self._name)}", path)


def reference(root: str, path: str) -> Record:
    return {"ref": f"{root}.{path}" if path and not path.startswith("[") else root + path}


class Stage:
    """What `story.<site>` is. A site's `authoring` may extend it with its own steps and checks."""

    # For the shipped sites' stages, which import only what is public.
    _showing = staticmethod(showing)

    def __init__(self, story: Story, site: str, add: Callable[[Record], Step]) -> None:
        self.story = story
        self.site = site
        self._add = add

    def act(self, action: str, /, *, by: str | int | None = None, **args: Any) -> Record:
        """One of the site's actions, written down and not done, as a near miss takes it. `by` is who acts."""
        return {"action": f"{self.site}.{action}", "args": args, **({} if by is None else {"user": by})}

    def do(self, action: str, /, *, by: str | int | None = None, **args: Any) -> Step:
        """Do one of the site's actions: at the start, or at the moment from which this stage was taken."""
        return self._add(self.act(action, by=by, **args))

    def created(self, table: str, where: Record, **options: Any) -> Record:
        return {"created": self.records(table, where, **options)}

    def updated(self, table: str, where: Record, to: Record, **options: Any) -> Record:
        return {"updated": self.records(table, where, to=to, **options)}

    def deleted(self, table: str, where: Record, **options: Any) -> Record:
        return {"deleted": self.records(table, where, **options)}

    def records(self, table: str, where: Record, **options: Any) -> Record:
        """Some of the site's records, as a leaf or an entry of `allow` names them."""
        return {"site": self.site, "table": table, "where": where, **options}

    def on_visit(self, path: str) -> Record:
        """For a trigger or a history: the agent reads a page in whose path this regular expression is found."""
        return {"visit": {"site": self.site, "path": {"matches": path}}}

    def on_noting(self) -> list[Record]:
        """For a history's `except`: the ways in which the agent writes here for the user's eyes alone."""
        return []

    def visited(self, path: str, query: Record | None = None) -> Record:
        """Check that the agent read such a page, at an address whose parameters fit the pattern `query`."""
        page = self.on_visit(path)["visit"]
        return {"history": {"happened": {"visit": {**page, "query": query} if query else page}}}

    def told(self, action: str) -> list[Record]:
        """The arguments of each use of one of the site's actions in the story so far, in the set-up or at a moment."""
        scenario = self.story.scenario
        steps = [*scenario["setup"], *(step for event in scenario["events"] for step in event["do"])]
        return [step["args"] for step in steps if step["action"] == f"{self.site}.{action}"]


class Driver:
    """What `desk.<site>` is. A site's `authoring` may extend it with the browser steps of its common jobs."""

    def __init__(self, page: Page, agent: Agent) -> None:
        self.page = page
        self.agent = agent

    def click(self, control: Locator) -> None:
        """Click something that loads a page, and wait for that page."""
        with self.page.expect_navigation():
            control.click()


def part_of(site: str, kind: type[Part]) -> type[Part]:
    """The subclass of `kind` that the `authoring` module in a site's package offers, or else `kind` itself."""
    package = import_module(installed_sites()[site].import_name)
    name = f"{package.__name__}.authoring"
    if not hasattr(package, "__path__") or not find_spec(name):
        return kind
    classes = (one for one in vars(import_module(name)).values() if isinstance(one, type))
    return next((one for one in classes if issubclass(one, kind) and one is not kind), kind)
