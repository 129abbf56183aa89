"""The pages of the Python names that programs may rely on."""

import inspect
import re
from importlib import import_module

from tests.release.promises import HANDED_OUT, MODULES, is_plain_error, ours, promised_members

INDEX = """\
# Python

These pages list every name that a program may rely on. Whatever is not here is private, and may change in any release.

| Module | It is for |
|---|---|
| [`mocksites`](mocksites.md) | Making and grading worlds, and running agents in them |
| [`mocksites.tasks`](mocksites.tasks.md) | Writing tasks |
| [`mocksites.kit`](mocksites.kit.md), [`mocksites.kit.pdf`](mocksites.kit.pdf.md) | Writing sites |
| {authoring} | Each site's steps, checks and browser driver for [stories](../../guides/stories.md) |

Each [adapter](../../guides/adapters.md)'s few names are in its guide."""
WIDTH = 110


def pages():
    authoring = {f"mocksites.sites.{name}.authoring": name for name in sorted(ours())}
    links = ", ".join(f"[`{name}`]({module}.md)" for module, name in authoring.items())
    yield "python/README.md", [INDEX.format(authoring=f"`mocksites.sites.<site>.authoring`: {links}")]
    yield from ((f"python/{name}.md", page(import_module(name))) for name in (*MODULES, *authoring))


def page(module):
    yield f"# `{module.__name__}`"
    for name in sorted(module.__all__, key=str.lower):
        value = getattr(module, name)
        yield f"## `{name}`"
        if not inspect.isclass(value):
            yield from described(name, value)
            continue
        bases = ", ".join(base.__name__ for base in value.__bases__ if base.__name__ in known_bases(module))
        is_made = name not in HANDED_OUT and not bases and not is_plain_error(value) and is_ours(value)
        yield bases and f"It has all that `{bases}` has."
        yield is_made and code(spelled(name, value))
        yield own_docstring(value)
        yield from members(value, promised_members(name, value), skip=value.__bases__ if bases else ())


def known_bases(module):
    """The classes whose members are listed under their own names."""
    return {*module.__all__, "Stage", "Driver"}


def members(kind, names, skip):
    attributes = []
    for name in sorted(name for name in set(names) if not any(is_inherited(kind, base, name) for base in skip)):
        member = inspect.getattr_static(kind, name, None)
        getter = getattr(member, "fget", None) or getattr(member, "func", None)
        if inspect.isfunction(member) or isinstance(member, classmethod | staticmethod):
            yield from described(f"{kind.__name__}.{name}", getattr(kind, name))
        else:
            about = getter and own_docstring(getter)
            attributes.append(f"`{name}`" + (f" ({' '.join(about.split()).removesuffix('.')})" if about else ""))
    yield attributes and f"Attributes of `{kind.__name__}`: {', '.join(attributes)}."


def is_inherited(kind, base, name):
    return name not in vars(kind) and hasattr(base, name)


def described(name, value):
    if callable(value) and is_ours(value) and not hasattr(value, "__origin__"):
        yield code(spelled(name, value))
        yield own_docstring(value)
    else:
        yield "A type, for annotations." if name[0].isupper() and not name.isupper() else "A constant."


def is_ours(value):
    return str(getattr(value, "__module__", "")).startswith("mocksites")


def own_docstring(value):
    text = inspect.cleandoc(value.__doc__ or "")
    # A data class without one is given its signature.
    return "" if text.startswith(f"{getattr(value, '__name__', '')}(") else text


def code(text):
    return f"```python\n{text}\n```"


def spelled(name, value):
    """A call's parameters, with the annotations as the source has them."""
    signature, parts = inspect.signature(value), []
    for one in signature.parameters.values():
        if one.name == "self" or one.name.startswith("_"):
            continue
        if one.kind is one.KEYWORD_ONLY and not any(part.startswith("*") for part in parts):
            parts.append("*")
        stars = {one.VAR_POSITIONAL: "*", one.VAR_KEYWORD: "**"}.get(one.kind, "")
        default = "" if one.default is one.empty else f" = {literal(one.default)}"
        parts.append(f"{stars}{one.name}{annotation(': ', one.annotation)}{default}")
    start = "async " * inspect.iscoroutinefunction(value) + name
    end = "" if inspect.isclass(value) else annotation(" -> ", signature.return_annotation)
    # The awaited client's methods wrap the blocking one's, whose annotations they show.
    end = re.sub(r"\bWorld\b", "AsyncWorld", end) if name.startswith("Async") else end
    line = f"{start}({', '.join(parts)}){end}"
    return line if len(line) <= WIDTH else f"{start}(\n" + "".join(f"    {part},\n" for part in parts) + f"){end}"


def annotation(mark, given):
    if given is inspect.Parameter.empty:
        return ""
    text = given if isinstance(given, str) else getattr(given, "__forward_arg__", "") or inspect.formatannotation(given)
    # Where a type is defined is private.
    return mark + re.sub(r"\b(mocksites|collections)(\.[a-z_]+)*\.", "", text)


def literal(value):
    plain = value is None or type(value) in (str, bytes, int, float, bool)
    return repr(value) if plain or (type(value) is tuple and "..." not in map(literal, value)) else "..."
