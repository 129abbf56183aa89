"""Formulas such as `sum(items.amount) + distance * 0.45`: exact arithmetic on answers, and nothing else.

Python's parser reads the text, but only the few nodes below have a meaning and nothing is ever executed.
"""

import ast
import decimal
import operator
from collections.abc import Callable, Iterator
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import Any, Protocol

from mocksites.kit import Invalid, unknown

_LONGEST = 400
_ARITHMETIC: dict[type[ast.operator], Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
# The fewest and most arguments of each function.
FUNCTIONS = {
    "sum": (1, 20),
    "min": (1, 20),
    "max": (1, 20),
    "count": (1, 1),
    "price": (1, 1),
    "days": (2, 2),
    "years": (2, 2),
    "round": (2, 2),
}
NUMERIC_TYPES = ("number", "money", "scale", "computed", "consent")
_ARGUMENT_TYPES = {
    "days": ("date",),
    "years": ("date",),
    "price": ("choice", "checkboxes", "dropdown"),
    "count": ("group", "checkboxes", "file"),
}


class Answers(Protocol):
    """What a formula or a condition may ask of the form being filled in."""

    def values(self, reference: str) -> list[Any]:
        """The answers at `field`, `field.part` or `group.field`: none if unanswered, several for ticks and rows."""

    def prices(self, reference: str) -> list[Decimal]: ...

    def rows(self, reference: str) -> "list[Answers]": ...


class _Unknown(Exception):
    """The formula needs an answer that is missing."""


@lru_cache(maxsize=512)
def _parse(formula: str) -> ast.expr:
    if len(formula) > _LONGEST:
        raise Invalid(f"A formula has at most {_LONGEST} characters.")
    try:
        return ast.parse(formula.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError):
        raise Invalid(f"Cannot read the formula {formula!r}. Write one like sum(items.amount) * 1.2.") from None


def references(formula: str) -> list[tuple[str, tuple[str, ...]]]:
    """The fields that `formula` reads, each with the types that it may have there. Raises Invalid if malformed."""
    return list(_references(_parse(formula)))


def _references(node: ast.expr) -> Iterator[tuple[str, tuple[str, ...]]]:
    match node:
        case ast.Constant(value=int() | float()):
            return
        case ast.Name() | ast.Attribute(value=ast.Name()):
            yield ast.unparse(node), NUMERIC_TYPES
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            yield from _references(operand)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
            yield from _references(left)
            yield from _references(right)
        case ast.Call(func=ast.Name(id=name), args=args, keywords=[]):
            if name not in FUNCTIONS:
                raise Invalid(unknown("function", name, FUNCTIONS))
            fewest, most = FUNCTIONS[name]
            if not fewest <= len(args) <= most:
                raise Invalid(f"{name}() takes {fewest if fewest == most else f'{fewest} to {most}'} argument(s).")
            for argument in args:
                if name not in _ARGUMENT_TYPES:
                    yield from _references(argument)
                elif isinstance(argument, ast.Name | ast.Attribute):
                    yield ast.unparse(argument), _ARGUMENT_TYPES[name]
                else:
                    raise Invalid(f"{name}() takes a field's id, not {ast.unparse(argument)!r}.")
        case _:
            raise Invalid(f"A formula holds numbers, field ids, + - * / and functions, not {ast.unparse(node)!r}.")


def calculate(formula: str, answers: Answers) -> Decimal | None:
    """The formula's value. An unanswered number counts as 0; a missing date or a division by 0 gives None."""
    try:
        result = _value(_parse(formula), answers)
    except (_Unknown, decimal.DecimalException):
        return None
    return result if result.is_finite() and abs(result) < 10**15 else None


def _value(node: ast.expr, answers: Answers) -> Decimal:
    return sum(_values(node, answers), Decimal(0))


def _values(node: ast.expr, answers: Answers) -> list[Decimal]:
    match node:
        case ast.Constant(value=number):
            return [_decimal(number)]
        case ast.UnaryOp(operand=operand):
            return [-_value(operand, answers)]
        case ast.BinOp(left=left, op=op, right=right):
            return [_ARITHMETIC[type(op)](_value(left, answers), _value(right, answers))]
        case ast.Call(func=ast.Name(id=name), args=args):
            return [_call(name, args, answers)]
        case _:
            return [_decimal(value) for value in answers.values(ast.unparse(node))] or [Decimal(0)]


def _call(name: str, args: list[ast.expr], answers: Answers) -> Decimal:
    if name == "count":
        return Decimal(len(answers.values(ast.unparse(args[0]))))
    if name == "price":
        return sum(answers.prices(ast.unparse(args[0])), Decimal(0))
    if name in ("days", "years"):
        start, end = (_date(answers.values(ast.unparse(argument))) for argument in args)
        years = end.year - start.year - ((end.month, end.day) < (start.month, start.day))
        return Decimal((end - start).days if name == "days" else years)
    if name == "round":
        return rounded(_value(args[0], answers), int(max(Decimal(0), min(Decimal(6), _value(args[1], answers)))))
    numbers = [number for argument in args for number in _values(argument, answers)]
    return sum(numbers, Decimal(0)) if name == "sum" else min(numbers) if name == "min" else max(numbers)


def rounded(number: Decimal, places: int) -> Decimal:
    # Adding 0 turns -0.00 into 0.00.
    return number.quantize(Decimal(1).scaleb(-places), decimal.ROUND_HALF_UP) + 0


def _decimal(value: object) -> Decimal:
    return Decimal(int(value) if isinstance(value, bool) else str(value))


def _date(values: list[Any]) -> date:
    try:
        return date.fromisoformat(values[0])
    except (IndexError, TypeError, ValueError):
        raise _Unknown from None
