"""Jinja's compiled templates, with shorter ways through calls and output. What they write is the same."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import repeat
from keyword import iskeyword
from types import BuiltinMethodType, FunctionType, MethodType
from typing import Any

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame, MacroRef
from jinja2.runtime import Context, Macro
from jinja2.utils import missing
from markupsafe import Markup

from mocksites.kit.remembering import Texts

_ROUTINES = frozenset({FunctionType, MethodType, type(cache(len))})
_CONTAINERS = (str, dict, list)
#: `Markup(text)`, without asking whether the text is markup already.
_as_markup: Callable[[str], Markup] = partial(str.__new__, Markup)


class QuickMacro(Macro):
    def draw(self, /, *args: Any, **kwargs: Any) -> Markup:
        """A call from a template that escapes. Jinja raises and catches an exception for each argument left out."""
        if len(args) > self._argument_count or self.catch_varargs or self.explicit_caller:
            return Markup(self(*args, **kwargs))
        values = [*args, *map(kwargs.pop, self.arguments[len(args) :], repeat(missing))]
        if self.caller:
            caller = kwargs.pop("caller", None)
            values.append(self._environment.undefined("No caller defined", name="caller") if caller is None else caller)
        if self.catch_kwargs:
            values.append(kwargs)
        elif kwargs:
            raise TypeError(f"macro {self.name!r} takes no keyword argument {next(iter(kwargs))!r}")
        return _as_markup(self._func(*values))


class QuickContext(Context):
    def callee(self, called: Any, in_loop: object = None, in_block: object = None) -> Any:
        """What to call in place of `called`.

        Jinja searches each callee twice for a wish to be given the context, and guards against its `StopIteration`.
        Macros and our own functions need neither. `in_loop` and `in_block` are the variables set around the call.
        """
        kind = type(called)
        if kind is QuickMacro:
            return called.draw
        if kind in _ROUTINES:
            if (called.__module__ or "").startswith("mocksites.") and not hasattr(called, "jinja_pass_arg"):
                return called
        elif kind is BuiltinMethodType and isinstance(called.__self__, _CONTAINERS):
            return called
        return partial(self.call, called, _loop_vars=in_loop, _block_vars=in_block)

    def defined(self, macro: QuickMacro) -> QuickMacro:
        """A file's macro, remembered if the file lists it."""
        texts: Texts = self.environment.texts  # type: ignore[attr-defined]
        for names, remembered in (("pure_macros", texts.pure), ("field_macros", texts.of_fields)):
            if self.name and macro.name in self.vars.get(names, ()):
                macro.draw = remembered(f"{self.name}: {macro.name}", macro.draw)  # type: ignore[method-assign]
        return macro


class QuickGenerator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        # Compiled templates use `escape` only on what they are about to write out.
        self.writeline("escape, Macro = environment.escaped, environment.macro_class")

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        is_named = isinstance(macro_ref.node, nodes.Macro)
        self.write("context.defined(" if is_named else "(")
        super().macro_def(macro_ref, frame)
        self.write(")")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        if node.dyn_args or not frame.eval_ctx.autoescape or frame.eval_ctx.volatile:
            super().visit_Call(node, frame, forward_caller=forward_caller)
            return
        self.write("context.callee(")
        self.visit(node.node, frame)
        self.write(", _loop_vars" * frame.loop_frame + ", in_block=_block_vars" * frame.block_frame)
        self.write(")(")
        for argument in node.args:
            self._write_around("", argument, ", ", frame)
        for named in node.kwargs:
            before, after = (f"**{{{named.key!r}: ", "}, ") if iskeyword(named.key) else (f"{named.key}=", ", ")
            self._write_around(before, named.value, after, frame)
        if node.dyn_kwargs:
            self._write_around("**", node.dyn_kwargs, ", ", frame)
        self.write("caller=caller)" if forward_caller else ")")

    def _write_around(self, before: str, node: nodes.Expr, after: str, frame: Frame) -> None:
        self.write(before)
        self.visit(node, frame)
        self.write(after)

    def blockvisit(self, nodes: Iterable[nodes.Node], frame: Frame) -> None:
        """Yield a stretch whole. Each of its thousands of pieces would pass up through every block and include."""
        stretch = list(nodes)
        if frame.buffer or frame.require_output_check or any(map(_must_yield, stretch)):
            super().blockvisit(stretch, frame)
            return
        self.buffer(frame)
        super().blockvisit(stretch, frame)
        self.writeline(f"yield concat({frame.buffer})")
        frame.buffer = None


def _must_yield(node: nodes.Node) -> bool:
    """Whether it leaves its loop, and so the end of its stretch, or is an include that Jinja cannot buffer."""
    kinds = (nodes.Break, nodes.Continue, nodes.Include)
    found = (one for one in (node, *node.find_all(kinds)) if isinstance(one, kinds))
    return any(not getattr(one, "with_context", False) for one in found)
