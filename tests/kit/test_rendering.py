"""The short ways through Flask and Jinja write what the long ones do."""

import re
from importlib.resources import files
from io import BytesIO
from random import Random
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from flask import Blueprint, Flask, render_template_string, request, url_for
from jinja2 import DictLoader, pass_context
from lucide.jinja import lucide
from markupsafe import Markup, escape
from PIL import Image, ImageChops

from mocksites.kit import Refusal, attempt, icon
from mocksites.kit.rendering import QuickFlask
from mocksites.kit.serving import ENVIRON_KEY
from mocksites.kit.templating import install_kit
from mocksites.world.values import freeze

VALUES = ["", "a b", "<i>'&\"", Markup("<i>'&\""), 1, True, 1.0, None, ["<"], {"name": "<", "items": 3}]
VALUES.append(freeze(VALUES[-1]))
PIECES = [
    "{{ one }}",
    "{{ one ~ other }}",
    "{{ one.name }}{{ one if other }}{{ one.absent is defined }}{{ one.items is callable }}",
    "{% set held %}{{ one }}{% endset %}{{ held }}{{ held | length }}",
    "{% filter upper %}{{ one }}{% endfilter %}",
    "{% macro own(x) %}{{ x }}{{ caller() }}{% endmacro %}{% call own(one) %}{{ other }}{% endcall %}",
    "{% autoescape false %}{{ one }}{% endautoescape %}",
    "{% for seen in [one] %}{% set inner = seen %}{{ peek('inner') }}{{ loop.cycle(other) }}{% endfor %}",
    "{{ exhausted() }}",
    "{{ KIT.label(one) }}{{ KIT.label(other, title=one) }}",
    "{% macro own(x, y=2) %}{{ x }}{{ y }}{{ kwargs }}{% endmacro %}{{ own(one, x=other, class=1, **{'y': one}) }}",
    "{% macro own(x) %}{{ varargs }}{{ caller is defined }}{% endmacro %}{{ own(one, other) }}{{ own(*[one]) }}",
    "{% block one %}{% set inner = one %}{{ peek('inner') }}{% include 'part.html' without context %}{% endblock %}",
    "{% for seen in [one, other] %}{{ seen }}{% if seen %}{% include 'part.html' %}{% break %}{% endif %}{% endfor %}",
    "{% for seen in [[[one]]] recursive %}({{ loop(seen) if loop.depth < 3 else seen }}){% endfor %}",
    "{{ KIT.link(one) }}{{ KIT.link(other) }}",
    "{{ url_for('page', name='a b', q=one) }}{{ url_for('page', name='c', _anchor='d', _external=1) }}",
]
MACROS = """
{% set pure_macros, field_macros = ["label", "link", "stale", "post"], ["town"] %}
{% macro link(text) %}<a href="{{ url_for('page', name='a') }}">{{ text }}</a>{% endmacro %}
{% macro stale() %}{{ asked() }}{% endmacro %}
{% macro post(text) %}{{ kit.post_button(text, "/") }}{% endmacro %}
{% macro label(text) %}<b{{ attrs(kwargs) }}>{{ text }}</b>{% endmacro %}
{% macro town() %}{{ kit.field("town", "Town") }}{% endmacro %}
"""


def app_of(kind):
    app = kind(__name__)
    app.jinja_loader = DictLoader({"macros.html": MACROS, "part.html": "<i>{{ seen }}</i>"})
    app.jinja_env.add_extension("jinja2.ext.loopcontrols")
    app.add_url_rule("/<name>", "page")
    install_kit(app)
    app.jinja_env.globals.update(peek=pass_context(lambda seen, name: seen[name]), exhausted=lambda: next(iter(())))
    return app


@pytest.mark.parametrize("piece", PIECES)
def test_a_template_writes_what_plain_flask_does(piece):
    quick, plain, chance = app_of(QuickFlask), app_of(Flask), Random(piece)
    remembering = quick.jinja_env.from_string(piece.replace("KIT", "kit"))
    usual = plain.jinja_env.from_string("{% import 'macros.html' as KIT %}" + piece)
    for _ in range(150):
        given = {"one": chance.choice(VALUES), "other": chance.choice(VALUES)}
        root = f"http://localhost{chance.choice(['', '/_w/one/mail', '/_w/two/mail'])}"
        with quick.test_request_context(base_url=root):
            written = remembering.render(given)
        with plain.test_request_context(base_url=root):
            assert written == usual.render(given)


@pytest.mark.parametrize("owner", ["app", "outer", "inner"])
def test_an_address_that_a_site_completes_by_request_is_not_remembered(owner):
    app, languages = app_of(QuickFlask), iter(["de", "fr"])
    outer, inner = Blueprint("outer", __name__), Blueprint("inner", __name__)
    completing = {"app": app, "outer": outer, "inner": inner}[owner]
    completing.url_defaults(lambda endpoint, values: values.update(language=next(languages)))
    inner.add_url_rule("/<name>", "page")
    outer.register_blueprint(inner)
    app.register_blueprint(outer)
    with app.test_request_context():
        assert [url_for("outer.inner.page", name="a") for _ in range(2)] == ["/a?language=de", "/a?language=fr"]


def test_remembered_fields_belong_to_their_form_and_never_keep_what_was_typed():
    app = app_of(QuickFlask)

    def drawn(form, typed=None):
        with app.test_request_context(method="POST", data={"_form": form, "town": typed or ""}):
            with attempt():
                if typed:
                    raise Refusal("No.")
            return render_template_string("{{ within_form(form, kit.town) }}", form=form)

    assert 'value="Tern"' in drawn("home", "Tern")
    assert 'value=""' in drawn("home") and 'id="home-town"' in drawn("home")
    assert 'value="Wren"' in drawn("home", "Wren")
    assert 'id="work-town"' in drawn("work")


def test_a_remembered_form_names_the_world_that_it_is_drawn_for():
    app = app_of(QuickFlask)

    def drawn(world):
        with app.test_request_context(environ_base={ENVIRON_KEY: SimpleNamespace(world_id=world)} if world else {}):
            return app.jinja_env.from_string("{{ kit.post('Go') }}").render()

    for world in (None, "o", "<two>", None, "o"):
        assert re.findall('name="_world" value="(.*?)"', drawn(world)) == ([escape(world)] if world else [])


def test_the_guard_notes_a_remembered_macro_that_is_not_pure(record_faults):
    app = app_of(QuickFlask)
    app.jinja_env.globals["asked"] = lambda: request.path
    for path in ("/one", "/two"):
        with app.test_request_context(path):
            assert render_template_string("{{ kit.stale() }}") == "/one"
    assert record_faults.read() == "macros.html: stale is remembered, but depends on more than its arguments\n"


def test_icons_look_as_lucide_draws_them(page):
    archive = ZipFile(files("lucide") / "lucide.zip")
    names = ["trash-2", "mail", *(name.removesuffix(".svg") for name in archive.namelist()[::40])]

    def picture(icons):
        page.set_content(f'<body style="display: flex; flex-wrap: wrap">{"".join(icons)}')
        return Image.open(BytesIO(page.screenshot())).convert("L")

    ours, theirs = picture(icon(name, 48) for name in names), picture(lucide(name, size=48) for name in names)
    # Where two strokes meet, their soft edges are no longer laid over each other.
    assert ours.getextrema() == (0, 255) and ImageChops.difference(ours, theirs).getextrema()[1] < 128
    assert 'class="icon a&lt;b"' in icon("star", 14, "a<b") and icon("trash-2").count("<path") == 1
