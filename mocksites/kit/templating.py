"""What every site's templates are given."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from flask import Blueprint, Flask, Response, current_app, get_flashed_messages
from jinja2.ext import Extension

from mocksites.kit.answering import refused, unshown_refusal
from mocksites.kit.charts import plot
from mocksites.kit.formats import Formats, format_filters
from mocksites.kit.forms import field_of, within_form
from mocksites.kit.javascript import joined_script
from mocksites.kit.links import cookieless_url, resolve_links, url_with
from mocksites.kit.macros import Macros, attrs
from mocksites.kit.pictures import avatar, icon
from mocksites.kit.serving import ENVIRON_KEY, current_world, served_as, this_request, world_field

_FORM_TAG = re.compile(r"""<form\b(?:\{\{.*?\}\}|\{%.*?%\}|"(?:\{\{.*?\}\}|\{%.*?%\}|[^"])*+"|[^>])*+>""", re.DOTALL)


class _WorldInForms(Extension):
    """Gives every form that posts its page's world id, so that a tab left open cannot write into the next episode."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return _FORM_TAG.sub(self._with_field, source)

    @staticmethod
    def _with_field(tag: re.Match[str]) -> str:
        posts = re.search(r"""method=["']?post""", tag[0], re.IGNORECASE)
        return tag[0] + "{{ world_field() }}" if posts else tag[0]


def _toasts(**options: Any) -> Any:
    # A refresh must not use up a message that is meant for a page still loading in another tab.
    if "HTTP_X_MOCKSITES_REFRESH" in this_request().environ:
        return []
    unshown = unshown_refusal()
    complaints = [("error", unshown) if options.get("with_categories") else unshown] if unshown else []
    return [*get_flashed_messages(**options), *complaints]


def _page_context() -> dict[str, Any]:
    if (visitor := this_request().environ.get(ENVIRON_KEY)) is None or (live := visitor.live()) is None:
        return {"live": None}
    return {"live": live, "now": visitor.reader().now, "site": visitor.site}


def install_formats(app: Flask, formats: Formats) -> None:
    app.jinja_env.filters.update(format_filters(formats, lambda: current_world().now))


def _view_of(text: Callable[[], str], mimetype: str) -> Callable[[], Response]:
    @served_as("static")
    def view() -> Response:
        response = Response(text(), mimetype=mimetype)
        response.cache_control.max_age = current_app.get_send_file_max_age(None)
        return response

    return view


@cache
def _joined_styles() -> str:
    folder = Path(__file__).parent / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in ("kit.css", "interface.css", "charts.css"))


def install_kit(app: Flask) -> None:
    kit = Blueprint("kit", __name__, template_folder="templates", static_folder="static", static_url_path="/_kit")
    kit.add_url_rule("/_kit/joined.js", "script", _view_of(joined_script, "text/javascript"))
    kit.add_url_rule("/_kit/joined.css", "styles", _view_of(_joined_styles, "text/css"))
    app.register_blueprint(kit)
    app.context_processor(_page_context)
    app.jinja_env.add_extension(_WorldInForms)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    install_formats(app, Formats())
    app.jinja_env.filters["resolve_links"] = resolve_links
    app.jinja_env.globals.update(
        attrs=attrs,
        avatar=avatar,
        cookieless_url=cookieless_url,
        field_of=field_of,
        get_flashed_messages=_toasts,
        icon=icon,
        kit=Macros(app.jinja_env),
        plot=lambda data, format: plot(data, format if callable(format) else app.jinja_env.filters[format]),
        refused=refused,
        url_with=url_with,
        within_form=within_form,
        world_field=world_field,
    )
