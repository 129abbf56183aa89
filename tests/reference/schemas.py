"""A JSON Schema's type, in words."""

import json

WORDS = {"string": "text", "integer": "whole number", "date-time": "time"}


def type_of(field):
    if "$ref" in field:
        name = field["$ref"].rpartition("/")[2]
        return f"[{name}](#{name.lower()})"
    if "anyOf" in field:
        return " or ".join(sorted(map(type_of, field["anyOf"]), key="null".__eq__))
    if "enum" in field:
        return ", ".join(f"`{choice if isinstance(choice, str) else json.dumps(choice)}`" for choice in field["enum"])
    for word, key in (("list", "items"), ("map", "additionalProperties")):
        if held := field.get(key):
            return f"{word} of ({type_of(held)})" if "anyOf" in held else f"{word} of {type_of(held)}"
    kind = field.get("format") or field.get("type", "anything")
    return WORDS.get(kind, kind)
