"""Ranked search over the catalogue."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

_WORD = re.compile(r"[^\W\d_]+|\d+(?:\.\d+)?")
_FILLERS = frozenset({"a", "an", "and", "by", "for", "of", "the", "with"})
_IRREGULAR = {"knives": "knife", "mice": "mouse", "shelves": "shelf", "lenses": "lens", "hoodies": "hoodie"}
_SYNONYMS = {"tee": "shirt", "tshirt": "shirt", "sneaker": "shoe", "earphone": "earbud"}
_MAX_TERMS = 12
_CATEGORY, _NAME, _DETAIL, _PROSE = 6.0, 8.0, 3.0, 1.0
_PART_OF_A_WORD = 0.4

Index = Mapping[str, Mapping[int, float]]


def singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("sses", "shes", "ches", "xes")):
        return word[:-2]
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us")) and word != "lens":
        return word[:-1]
    return word


@lru_cache(maxsize=4096)
def terms(text: str) -> tuple[str, ...]:
    """The distinct singular words of `text`. Digits part from letters, so that 128GB finds 128 GB."""
    plain = re.sub(r"[\u0300-\u036f]|['’]s\b", "", unicodedata.normalize("NFKD", text.casefold()))
    return tuple(dict.fromkeys(singular(word) for word in _WORD.findall(plain) if word not in _FILLERS))


def build_index(products: Iterable[Mapping[str, Any]]) -> Index:
    """For each word, the weight that it has in each product."""
    return _index_of(tuple(map(_texts, products)))


def _texts(product: Mapping[str, Any]) -> tuple[int, str, str, str]:
    details = [product["sku"], product.get("brand", ""), *product.get("specs", {}).values()]
    for option in product.get("options", ()):
        details += [value["label"] for value in option["values"]]
    return product["id"], product.get("description", ""), " ".join(details), product["name"]


# Every purchase and every move of a price changes the products table, but none of its words.
@lru_cache(maxsize=8)
def _index_of(products: tuple[tuple[int, str, str, str], ...]) -> Index:
    index: dict[str, dict[int, float]] = defaultdict(dict)
    for product_id, *texts in products:
        # Weightier fields come later and overwrite.
        for weight, text in zip((_PROSE, _DETAIL, _NAME), texts, strict=True):
            for term in terms(text):
                index[term][product_id] = weight
    return dict(index)


def respell(query: str, index: Index, shelf_names: Iterable[str]) -> str:
    """`query` with each word that the catalogue lacks replaced by its synonym, or by a word spelled much like it."""
    known = [*index, *(term for name in shelf_names for term in terms(name))]

    def mend(found: re.Match[str]) -> str:
        term = singular(found[0].casefold())
        if term in _FILLERS or term in known:
            return found[0]
        if term in _SYNONYMS:
            return _SYNONYMS[term]
        close = len(term) >= 5 and not _weights(term, index) and difflib.get_close_matches(term, known, 1, 0.84)
        return close[0] if close else found[0]

    return re.sub(r"[^\W\d_]+", mend, query[:200], count=_MAX_TERMS)


def rank(query: str, index: Index, shelves: Mapping[str, Iterable[int]]) -> tuple[dict[int, float], bool]:
    """Score the products that have every word of `query`, or failing that the most words. Also say which it was.

    `shelves` maps each category's name to its products, which lifts mugs above things that merely mention a mug.
    """
    wanted = terms(query[:200])[:_MAX_TERMS]
    scores: dict[int, float] = defaultdict(float)
    found: dict[int, int] = defaultdict(int)
    for term in wanted:
        weights = _weights(term, index)
        for name, product_ids in shelves.items():
            if term in terms(name):
                for product_id in product_ids:
                    weights[product_id] = weights.get(product_id, 0) + _CATEGORY / len(terms(name))
        for product_id, weight in weights.items():
            scores[product_id] += weight
            found[product_id] += 1
    most = max(found.values(), default=0)
    return {key: score for key, score in scores.items() if found[key] == most}, most == len(wanted)


def _weights(term: str, index: Index) -> dict[int, float]:
    weights = dict(index.get(term, {}))
    if len(term) >= 4 and term.isalpha():
        for word, products in index.items():
            if word.startswith(term) or word.endswith(term):
                for product_id, weight in products.items():
                    weights.setdefault(product_id, weight * _PART_OF_A_WORD)
    return weights
