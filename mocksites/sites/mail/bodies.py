"""Message bodies: their format, their text, quoting, and making them safe to show."""

import html
import re
from urllib.parse import quote

import nh3
from markupsafe import Markup, escape

# Evaluators written for OSWorld split a reply at exactly this tag.
QUOTE_OPENING = '<div class="gmail_quote">'

_HTML_FORMATS = {"html", "text/html"}
_TEXT_FORMATS = {"text", "plain", "plaintext", "plain-text", "text/plain", "markdown", "md", "text/markdown"}
_COMMON_TAG = re.compile(
    r"</?(?:a|b|i|u|p|br|hr|em|strong|div|span|ul|ol|li|h[1-6]|img|pre|code|table|tr|td|th|blockquote|html|body)"
    r"(?:\s[^<>]*)?/?>",
    re.IGNORECASE,
)
_TAG_OR_ENTITY = re.compile(r"<[^<>]+>|&#?\w+;")
_LINE_END = re.compile(r"<(?:br|/p|/div|/li|/tr|/td|/th|/h[1-6]|/blockquote)\b[^<>]*>", re.IGNORECASE)
_ADDRESS = re.compile(r"""(https?://[^\s<>"]*[^\s<>"'.,;:!?)\]])""")
_INLINE_PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp|svg\+xml)[;,]", re.IGNORECASE)
_PLACEHOLDER = "data:image/svg+xml," + quote(
    '<svg xmlns="http://www.w3.org/2000/svg" width="180" height="90"><rect width="180" height="90" fill="#eef1f5"/>'
    '<text x="90" y="50" text-anchor="middle" font-family="sans-serif" font-size="13" fill="#475569">'
    "Remote image blocked</text></svg>"
)
# Nothing here can load an address or lift an element out of the message.
_STYLES = {
    *("color", "background-color", "width", "max-width", "height", "line-height", "vertical-align", "white-space"),
    *("font-family", "font-size", "font-style", "font-weight", "text-align", "text-decoration", "display"),
    *("border-radius", "border-collapse"),
    *(box + side for box in ("margin", "padding", "border") for side in ("", "-top", "-right", "-bottom", "-left")),
}
_ATTRIBUTES = {
    **nh3.ALLOWED_ATTRIBUTES,
    "*": {"style", "align", "dir", "title"},
    "table": {"border", "cellpadding", "cellspacing", "width"},
    "details": {"open"},
}


def is_html(body: str, body_format: object) -> bool:
    """Whether to treat `body` as HTML. Without a known format, a common tag decides."""
    named = str(body_format).strip().lower()
    return named in _HTML_FORMATS or (named not in _TEXT_FORMATS and _COMMON_TAG.search(body) is not None)


def without_quote(body: str) -> str:
    return body.partition(QUOTE_OPENING)[0]


def snippet(body: str) -> str:
    """The stored snippet of outgoing mail. Like OSWorld's, it drops tags and entities without leaving a space."""
    return " ".join(_TAG_OR_ENTITY.sub("", without_quote(body)).split())[:100]


def plain_text(body: str, is_markup: bool) -> str:
    """The words of a body as a reader sees them."""
    if not is_markup:
        return body
    return html.unescape(nh3.clean(_LINE_END.sub("\n", body), tags=set(), clean_content_tags={"script", "style"}))


def as_markup(text: str) -> str:
    return re.sub(r"\r\n|\r|\n", "<br>", html.escape(text))


def above_quote(text: str, heading: str, quoted: str, *, folded: bool) -> str:
    """An HTML body of typed `text`, then `quoted` markup under a plain `heading`."""
    quotation = f"<div>{as_markup(heading)}</div><blockquote>{quoted}</blockquote>"
    if folded:
        quotation = f"<details><summary>•••</summary>{quotation}</details>"
    return f"{as_markup(text)}{'<br><br>' if text else ''}{QUOTE_OPENING}{quotation}</div>"


def render(body: str, is_markup: bool, root: str) -> Markup:
    """A body as HTML that is safe in the page and loads nothing from outside. `root` is the site's path prefix."""
    if not is_markup:
        link = Markup('<a href="{0}" rel="noopener noreferrer">{0}</a>')
        parts = enumerate(_ADDRESS.split(body))
        return Markup("").join(link.format(part) if number % 2 else escape(part) for number, part in parts)

    def vet(tag: str, attribute: str, value: str) -> str | None:
        if attribute not in ("src", "href"):
            return value
        if re.fullmatch(r"/api/files/[^/\\]+", value):
            return root + value
        if attribute == "src":
            return value if _INLINE_PICTURE.match(value) else _PLACEHOLDER
        return value if value.strip().lower().startswith(("http://", "https://", "mailto:", "tel:")) else None

    clean = nh3.clean(
        body,
        attributes=_ATTRIBUTES,
        clean_content_tags={"script", "style", "title"},
        attribute_filter=vet,
        url_schemes={"http", "https", "mailto", "tel", "data", "cid"},
        filter_style_properties=_STYLES,
    )
    return Markup(clean)
