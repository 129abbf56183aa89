"""`kit` in every template: the kit's macros, and the site's own."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from jinja2 import Environment, Undefined
from markupsafe import Markup

from mocksites.kit.rendering import escaped

_KIT_FILES = ("kit/_fields.html", "kit/_lists.html", "kit/_parts.html", "kit/_charts.html")
_SITE_FILE = "macros.html"


class Macros:
    """Looks a macro up by name. One in the site's `templates/macros.html` is added, or takes the place of the kit's."""

    def __init__(self, environment: Environment) -> None:
        self._environment = environment

    @cached_property
    def _files(self) -> tuple[str, ...]:
        return (_SITE_FILE, *_KIT_FILES) if _SITE_FILE in self._environment.list_templates() else _KIT_FILES

    def __getattr__(self, name: str) -> Any:
        # A file is compiled only when the search reaches it.
        for file in () if name.startswith("_") else self._files:
            module = self._environment.get_template(file).module
            if (macro := getattr(module, name, None)) is not None:
                setattr(self, name, macro)
                return macro
        raise AttributeError(name)


def attrs(*layers: Mapping[str, Any], **first: Any) -> Markup:
    """HTML attributes, each after a space. Keywords come first, and each layer overrides them but adds to `class`.

    `_` in a name stands for `-`. True writes a bare attribute, and None or False writes none.
    """
    # Every control passes through here, and `Markup.format` costs several times as much as joining plain text.
    written: dict[str, str] = {}
    for layer in (first, *layers):
        for name, value in layer.items():
            name = name.replace("_", "-")
            if value is None or value is False or isinstance(value, Undefined):
                if name != "class":
                    written.pop(name, None)
            elif name == "class" and name in written:
                written[name] = f'{written[name][:-1]} {escaped(value)}"'
            else:
                written[name] = f" {name}" if value is True else f' {name}="{escaped(value)}"'
    return Markup("".join(written.values()))
