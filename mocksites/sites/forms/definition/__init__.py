"""Form definitions: their schema, and the checks that one must pass."""

from .checking import read_form, read_rule
from .schema import Condition, Field, Form, Option, Outcome, Page, Rule

__all__ = ["Condition", "Field", "Form", "Option", "Outcome", "Page", "Rule", "read_form", "read_rule"]
