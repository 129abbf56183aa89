"""Markdown as the forge reads it: sanitised, with task lists, @mentions and references to issues and the like."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple
from urllib.parse import quote

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.tasklists import tasklists_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from mocksites.kit import Reader, Record, clean_html
from mocksites.sites.gitlab.access import actor, can, can_read, can_see, direct_members
from mocksites.sites.gitlab.emoji import emoji
from mocksites.sites.gitlab.git.cache import BoundedCache
from mocksites.sites.gitlab.highlighting import is_worth_colouring
from mocksites.sites.gitlab.namespaces import full_name, namespace_at, project_at, user_named
from mocksites.sites.gitlab.planning import (
    TABLES,
    issuable_path,
    kind_of,
    labels_of,
    milestone_path,
    milestones_of,
    reference,
)
from mocksites.sites.gitlab.repositories import resolve
from mocksites.sites.gitlab.state import USERS

REFERENCE = re.compile(
    r"""(?<![\w/@&#!~%.-])(?:
        (?P<url>https?://[^\s<>"]*[^\s<>".,:;!?')\]])
      | @(?P<user>\w(?:[\w.-]*\w)?)(?P<subgroups>(?:/\w(?:[\w.-]*\w)?){0,20})
      | \[\[(?:(?P<wiki_title>[^\[\]|\n]{1,255})\|)?(?P<wiki>[^\[\]|\n]{1,255})\]\]
      | (?P<project>[\w.-]{1,255}(?:/[\w.-]{1,255}){0,20})?(?P<kind>[#!])(?P<iid>[0-9]{1,9})\b
      | ~(?:"(?P<quoted_label>[^"\n]{1,255})"|(?P<label>\w(?:[\w:.-]*\w)?))
      | %(?:"(?P<quoted_milestone>[^"\n]{1,255})"|(?P<milestone>\w(?:[\w.-]*\w)?))
      | (?P<sha>[0-9a-f]{7,40})\b
      | :(?P<emoji>[a-z0-9_+-]{1,60}):
    )""",
    re.VERBOSE,
)
# Actions know no host names, so an address counts as the forge's by its form.
ADDRESS = re.compile(
    r"""https?://(?:gitlab\.(?!com/)[^/]+(?:/_w/[^/]+(?:/gitlab(?=/[^/]+/[^/-]))?)?|[^/]+/_w/[^/]+/gitlab)
    /(?P<project>[\w.-]+(?:/[\w.-]+){1,20}?)(?:/-)?/(?P<kind>issues|merge_requests)/(?P<iid>[0-9]{1,9})
    /?(?:\?[^#]*)?(?P<anchor>\#\w+)?""",
    re.VERBOSE,
)
SUGGESTION = re.compile(r"suggestion(?::-(?P<above>[0-9]{1,9})\+(?P<below>[0-9]{1,9}))?")
# Keeps the ids of headings apart from those of the page around them.
ID_PREFIX = "user-content-"
TASK = re.compile(r"\[([ xX])\]")
ATTRIBUTES = {
    **nh3.ALLOWED_ATTRIBUTES,
    **{f"h{level}": {"id"} for level in range(1, 7)},
    "a": {"href", "title"},
    "details": {"open"},
    "input": {"checked"},
    "span": {"style"},
    "td": {"style"},
    "th": {"style"},
}
CLASSES = {"a": {"mention", "reference"}, "li": {"task-list-item"}, "input": {"task-list-item-checkbox"}}
CHECKBOX = {"input": {"type": "checkbox", "disabled": "", "aria-label": "Task"}}
_COLOURED: BoundedCache[str] = BoundedCache(16 * 2**20, lambda html: 200 + len(html))
_TOKENS: BoundedCache[list[Token]] = BoundedCache(32 * 2**20, lambda blocks: sum(map(_weigh, blocks)), most=1024)
#: Each with the text that it came from, which its key holds too.
_PAGES: BoundedCache[tuple[str, Markup]] = BoundedCache(
    8 * 2**20, lambda pair: len(pair[0]) + 2 * len(pair[1]), most=1024
)
Relative = Callable[[str, bool], str]


def _highlight(code: str, language: str, _attributes: str) -> str:
    if not language or not is_worth_colouring(code):
        return ""
    return _COLOURED.get((code, language), lambda: _colour(code, language))


def _colour(code: str, language: str) -> str:
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        return str(escape(code))
    return highlight(code, lexer, HtmlFormatter(nowrap=True, noclasses=True, style="xcode"))


def _render_text(_renderer: object, tokens: Sequence[Token], index: int, _options: object, env: Any) -> str:
    token = tokens[index]
    links = env["links"]
    if not links or not token.meta.get("prose"):
        return str(escape(token.content))
    parts, end = [], 0
    for match in REFERENCE.finditer(token.content):
        parts += [escape(token.content[end : match.start()]), links[match[0]] or escape(match[0])]
        end = match.end()
    return "".join([*parts, escape(token.content[end:])])


_parser = MarkdownIt("commonmark", {"highlight": _highlight}).enable(["table", "strikethrough"])
_parser.use(tasklists_plugin).use(anchors_plugin, max_level=6)
_parser.add_render_rule("text", _render_text)
# It builds its tables of rules on first use, and a request that was paused meanwhile would leave them half made.
_parser.parse("a")


def _parse(text: str) -> list[Token]:
    """The text's tokens, with `prose` marking those outside links and code, where references count."""
    return _TOKENS.get(text, lambda: _read(text))


def _weigh(block: Token) -> int:
    return 500 * (1 + len(block.children or ())) + 3 * len(block.content)


def _read(text: str) -> list[Token]:
    blocks = _parser.parse(text)
    for block in blocks:
        depth = 0
        for token in block.children or ():
            depth += {"link_open": 1, "link_close": -1}.get(token.type, 0)
            token.meta["prose"] = token.type == "text" and depth == 0
    return blocks


def _references(text: str) -> Iterator[re.Match[str]]:
    for block in _parse(text):
        for token in block.children or ():
            if token.meta["prose"]:
                yield from REFERENCE.finditer(token.content)


def mentions(world: Reader, author: Record, text: str) -> list[Record]:
    """The users whom `text` mentions, outside code. A group that its author can see stands for its direct members."""
    users: list[Record | None] = []
    for match in {match[0]: match for match in _references(text) if match["user"]}.values():
        if group := _group(world, author, match):
            users += [world[USERS].get(member["user_id"]) for member in direct_members(world, group)]
        else:
            users.append(user_named(world, match["user"]))
    return list({user["id"]: user for user in users if user}.values())


def _group(world: Reader, user: Record | None, match: re.Match[str]) -> Record | None:
    group = namespace_at(world, match["user"] + match["subgroups"])
    return group if group and group["kind"] == "group" and can_see(world, user, group) else None


def referenced(world: Reader, user: Record | None, project: Record, text: str) -> list[Record]:
    """The issues and merge requests that `text` refers to, by number or by address, and `user` may read."""
    targets = (_target(world, user, project, match) for match in _references(text) if match["iid"] or match["url"])
    return list({(kind_of(target), target["id"]): target for target in targets if target}.values())


def _target(world: Reader, user: Record | None, project: Record | None, match: re.Match[str]) -> Record | None:
    named = ADDRESS.fullmatch(match["url"]) if match["url"] else match
    if named is None:
        return None
    if path := named["project"]:
        sibling = project and posixpath.join(posixpath.dirname(project["path_with_namespace"]), path)
        project = project_at(world, path if "/" in path or not sibling else sibling)
    kind = "Issue" if named["kind"] in ("#", "issues") else "MergeRequest"
    target = world[TABLES[kind]].first(project_id=project["id"], iid=int(named["iid"])) if project else None
    return target if target and can_read(world, user, kind, target) else None


def _link(world: Reader, project: Record | None, match: re.Match[str]) -> str | None:
    anchor = Markup('<a href="{}" class="{}" title="{}">{}</a>')
    if match["emoji"]:
        return emoji(match["emoji"])
    if match["user"]:
        if group := _group(world, actor(world), match):
            return anchor.format(f"/{group['full_path']}", "mention", full_name(world, group), match[0])
        if (user := user_named(world, match["user"])) is None:
            return None
        return anchor.format(f"/{user['username']}", "mention", user["name"], f"@{match['user']}") + match["subgroups"]
    if match["iid"] or match["url"]:
        if (target := _target(world, actor(world), project, match)) is None:
            return Markup('<a href="{0}">{0}</a>').format(match["url"]) if match["url"] else None
        address, words = issuable_path(world, target), match[0]
        if named := ADDRESS.fullmatch(words):
            address += named["anchor"] or ""
            words = reference(world, target, project["id"] if project else None)
        suffix = "" if target["state"] == "opened" else f" ({target['state']})"
        return anchor.format(address, "reference", target["title"], words + suffix)
    if project is None:
        return None
    if match["wiki"]:
        slug, _, heading = re.sub(r"\s+", "-", match["wiki"].strip(" /")).partition("#")
        address = f"/{project['path_with_namespace']}/-/wikis/{quote(slug)}"
        address += f"#{ID_PREFIX}{quote(heading.lower())}" if heading else ""
        words = (match["wiki_title"] or match["wiki"]).strip()
        is_link = slug and can(world, actor(world), "read_wiki", project)
        return anchor.format(address, "reference", "Wiki page", words) if is_link else None
    if match["sha"]:
        if not can(world, actor(world), "read_code", project) or not (commit := resolve(world, project, match["sha"])):
            return None
        address = f"/{project['path_with_namespace']}/-/commit/{commit.sha}"
        return anchor.format(address, "reference", commit.title, commit.short_sha)
    if name := match["label"] or match["quoted_label"]:
        address = f"/{project['path_with_namespace']}/-/issues?label_name[]={quote(name, safe='')}"
        return anchor.format(address, "mention", "Label", name) if name in labels_of(world, project) else None
    name = match["milestone"] or match["quoted_milestone"]
    for milestone in milestones_of(world, project):
        if name == milestone["title"] or (milestone["project_id"] and name == str(milestone["iid"])):
            return anchor.format(milestone_path(world, milestone), "reference", "Milestone", f"%{milestone['title']}")
    return None


def render(
    world: Reader,
    text: str | None,
    project: Record | None = None,
    *,
    root: str = "",
    relative: Relative | None = None,
    references: bool = True,
) -> Markup:
    """Safe HTML for `text`, with the references that the actor may follow made into links.

    `root` goes before the site's own paths. `relative(address, is_image)` gives the full address for a relative one.
    The result is remembered, so two of those that are equal must give the same addresses under one root.
    """

    matches = {match[0]: match for match in _references(text or "")} if references else {}
    links = {written: _link(world, project, match) for written, match in matches.items()}
    home = project["path_with_namespace"] if project else None
    key = (text, *links.items(), home, root, relative)
    return _PAGES.get(key, lambda: (text or "", _to_html(text or "", links, home, root, relative)))[1]


def _to_html(text: str, links: dict[str, str | None], home: str | None, root: str, relative: Relative | None) -> Markup:
    """It reads no world: `links` has the HTML for each reference, and `home` is the project's path."""

    def place(tag: str, attribute: str, value: str) -> str:
        if attribute not in ("href", "src") or re.match(r"[A-Za-z][\w+.-]*:|//|#note_|$", value):
            return value
        if value.startswith("#"):
            return f"#{ID_PREFIX}{value[1:]}"
        if home and (upload := re.match(r"/uploads/.*|uploads/[0-9a-f]{32}/.*", value)):
            return f"{root}/{home}/-/{upload[0].removeprefix('/')}"
        if value.startswith("/"):
            return root + value
        return relative(value, tag == "img") if relative else value

    html = _parser.renderer.render(_parse(text), _parser.options, {"links": links})
    clean = clean_html(
        html,
        tags=nh3.ALLOWED_TAGS | {"input"},
        attributes=ATTRIBUTES,
        allowed_classes=CLASSES,
        attribute_filter=place,
        id_prefix=ID_PREFIX,
        set_tag_attribute_values=CHECKBOX,
        filter_style_properties={"color", "text-align"},
    )
    # A box that scrolls must be reachable by keyboard.
    return Markup(clean.replace("<pre>", '<pre tabindex="0">'))


def _task_lines(text: str) -> list[int]:
    items = (token for token in _parse(text) if "task-list-item" in str(token.attrGet("class")).split())
    return [token.map[0] for token in items if token.map]


def task_progress(text: str) -> tuple[int, int]:
    """How many of the text's tasks are ticked, and how many there are."""
    if not TASK.search(text):
        return 0, 0
    lines = text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    marks = [mark[1] for line in _task_lines(text) if (mark := TASK.search(text, starts[min(line, len(lines))]))]
    return sum(mark != " " for mark in marks), len(marks)


def with_task(text: str, index: int, done: bool) -> str:
    """`text` with its task number `index`, counted from 0, ticked or cleared."""
    lines, tasks = text.split("\n"), _task_lines(text)
    if not 0 <= index < len(tasks):
        return text
    rest = TASK.sub("[x]" if done else "[ ]", "\n".join(lines[tasks[index] :]), count=1)
    return "\n".join([*lines[: tasks[index]], rest])


class Proposal(NamedTuple):
    """A `suggestion` block: the text that is to replace a commented line, and so many lines above and below it."""

    above: int
    below: int
    text: str


def around_proposals(text: str) -> list[str | Proposal]:
    """`text` in order, as its `suggestion` blocks and the Markdown between them."""
    parts: list[str | Proposal] = []
    lines, end = re.split(r"\r\n?|\n", text), 0
    for token in _parse(text) if "suggestion" in text else ():
        if (
            token.map
            and token.level == 0
            and token.type == "fence"
            and (reach := SUGGESTION.fullmatch(token.info.strip()))
        ):
            proposal = Proposal(int(reach["above"] or 0), int(reach["below"] or 0), token.content)
            parts += ["\n".join(lines[end : token.map[0]]), proposal]
            end = token.map[1]
    return [part for part in (*parts, "\n".join(lines[end:])) if part]


def upload_record(file: Record) -> dict[str, str]:
    """An attachment's address within its project, and the Markdown that shows it."""
    url, is_image = f"/uploads/{file['id']}/{quote(file['name'])}", file["type"].startswith("image/")
    alt = file["name"].rpartition(".")[0] if is_image else file["name"]
    escaped = re.sub(r"[\\\[\]]", r"\\\g<0>", alt)
    return {"alt": alt, "url": url, "markdown": f"{'!' * is_image}[{escaped}]({url})"}


def literal(text: str) -> str:
    """`text` as Markdown that shows it unchanged."""
    return re.sub(r"([\\`*_\[\]<>&~])", r"\\\1", text)


def code_span(text: str) -> str:
    """`text` as inline code, whatever backticks it holds."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"
