"""The emoji that reactions, statuses and `:name:` in Markdown know by name."""

from __future__ import annotations

import unicodedata

# Those offered in pickers. Any other emoji answers to its Unicode name, such as `hot_pepper`.
EMOJI = {
    "thumbsup": "👍",
    "thumbsdown": "👎",
    "smile": "😄",
    "tada": "🎉",
    "heart": "❤️",
    "rocket": "🚀",
    "eyes": "👀",
    "thinking": "🤔",
    "confused": "😕",
    "clap": "👏",
    "pray": "🙏",
    "fire": "🔥",
    "100": "💯",
    "star": "⭐",
    "bug": "🐛",
    "warning": "⚠️",
    "white_check_mark": "✅",
    "x": "❌",
    "bulb": "💡",
    "coffee": "☕",
    "palm_tree": "🌴",
    "books": "📚",
    "house": "🏠",
    "speech_balloon": "💬",
}
ALIASES = {"+1": "thumbsup", "-1": "thumbsdown"}


def emoji(name: str) -> str | None:
    if known := EMOJI.get(ALIASES.get(name, name)):
        return known
    try:
        character = unicodedata.lookup(name.replace("_", " "))
    except (KeyError, UnicodeError):
        return None
    return character if len(character) == 1 and unicodedata.category(character) == "So" else None
