"""The tasks in Inspect AI, as `inspect eval mocksites/tasks`. It needs the extra `inspect`."""

from mocksites.adapters.inspect_ai.task import tasks
from mocksites.adapters.inspect_ai.tools import browser_tools

__all__ = ["browser_tools", "tasks"]
