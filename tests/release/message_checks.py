"""Reads source code, and finds where a message is text instead of data.

A function with a parameter called `sentence` is taken to pass it on to a message, so calls of such
helpers are checked like calls of `Message` itself.
"""

import ast
import re
from collections import defaultdict
from string import Formatter
from typing import NamedTuple

ERRORS = {"TiebreakError", "InputError", "NoGamesError", "UsageError", "MissingFactError"}
_NOT_FACTS = {"at", "remedy", "warning", "affects"}
_FLAG = re.compile(r"(?<![\w-])(--[a-z][a-z-]+|-[to])(?![\w-])")
_JOINERS = {"format", "join", "replace", "capitalize"}


class Fault(NamedTuple):
    file: str
    line: int
    rule: str
    detail: str

    def __str__(self):
        return f"{self.file}:{self.line}: {self.rule}: {self.detail:.90}"


class Maker(NamedTuple):
    """Something that takes a sentence at `position`, and may add facts of its own."""

    file: str
    position: int
    adds: frozenset[str] = frozenset()


def faults(sources, settings):
    """All that is wrong in `sources`, which maps paths inside the package to their code."""
    trees = {file: ast.parse(code) for file, code in sources.items()}
    makers, errors = _makers(trees), _errors(trees)
    found = set()
    for file, tree in trees.items():
        for node, rule, detail in _Module(file, tree, makers, errors, settings).faults():
            found.add(Fault(file, node.lineno, rule, detail))
    return sorted(found)


def placeholders(sentence):
    """The facts that a template names, with a "" for each `{}`."""
    for _, name, form, _ in Formatter().parse(sentence):
        if name is not None:
            yield name
            yield from placeholders(form)


def _name(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def _nodes(tree, kind):
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def _errors(trees):
    """Our errors, and the classes derived from them."""
    errors = set(ERRORS)
    classes = [node for tree in trees.values() for node in _nodes(tree, ast.ClassDef)]
    while new := {c.name for c in classes if errors & {*map(_name, c.bases)}} - errors:
        errors |= new
    return errors


def _makers(trees):
    makers = defaultdict(list, Message=[Maker("", 1)], Note=[Maker("", 1)], Phrase=[Maker("", 0)])
    for file, tree in trees.items():
        for function in _nodes(tree, ast.FunctionDef):
            names = [a.arg for a in (*function.args.posonlyargs, *function.args.args)]
            names = [name for name in names if name not in ("self", "cls")]
            if "sentence" in names and file != "model/messages.py":
                adds = {keyword.arg for keyword in _nodes(function, ast.keyword)}
                adds |= {k.value for d in _nodes(function, ast.Dict) for k in _literals(*d.keys)}
                makers[function.name].append(Maker(file, names.index("sentence"), frozenset(adds)))
    return makers


def _literals(*nodes):
    """The literal strings among `nodes`, on either side of an `if`."""
    for node in nodes:
        if isinstance(node, ast.IfExp):
            yield from _literals(node.body, node.orelse)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node


def _spliced(node):
    """Whether an expression puts a text together."""
    match node:
        case ast.JoinedStr():
            return True
        case ast.BinOp(left=left, right=right):
            return _is_text(left) or _is_text(right)
        case ast.IfExp(body=body, orelse=orelse):
            return _spliced(body) or _spliced(orelse)
        case ast.Call(func=ast.Attribute(attr=method, value=value)) if method in _JOINERS:
            return method == "format" or _is_text(value)
    return False


def _is_text(node):
    match node:
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return any(map(_is_text, items))
        case ast.ListComp(elt=item) | ast.GeneratorExp(elt=item):
            return _is_text(item)
        case ast.Call(func=ast.Name(id="str")):
            return True
    return _spliced(node) or any(_literals(node))


class _Module:
    def __init__(self, file, tree, makers, errors, settings):
        self.file, self.tree = file, tree
        self.makers, self.errors, self.settings = makers, errors, settings
        self.parents = {c: p for p in ast.walk(tree) for c in ast.iter_child_nodes(p)}

    def faults(self):
        for call in _nodes(self.tree, ast.Call):
            name = _name(call.func)
            if name in self.errors and not ast.unparse(call.func).startswith("click."):
                yield from self._error(call)
            elif name in ("Remedy", "Setting") and call.args:
                yield from self._pointing(call)
            elif name in self.makers:
                yield from self._message(call)
        if not self.file.startswith("cli/"):
            for text in _literals(*ast.walk(self.tree)):
                is_docstring = isinstance(self.parents.get(text), ast.Expr)
                if not is_docstring and (flag := _FLAG.search(text.value)):
                    yield text, "flag", flag[0]

    def _meanings(self, node):
        """An expression, or for a name what is assigned to it in the nearest scope."""
        scope = node
        while isinstance(node, ast.Name) and (scope := self.parents.get(scope)):
            if isinstance(scope, ast.FunctionDef | ast.Module):
                body = scope.body if isinstance(scope, ast.Module) else _reaching(scope, node)
                if values := [v for each in body if (v := _assigned(each, node.id))]:
                    return values
                if isinstance(scope, ast.FunctionDef) and node.id in (
                    a.arg for a in _nodes(scope.args, ast.arg)
                ):
                    break
        return [node]

    def _error(self, call):
        if any(_is_text(each) for given in call.args for each in self._meanings(given)):
            yield call, "text-error", ast.unparse(call)

    def _sentence(self, node):
        meanings = self._meanings(node)
        if isinstance(node, ast.BinOp) or any(map(_spliced, meanings)):
            yield node, "spliced", ast.unparse(node)
        for text in _literals(*meanings):
            try:
                list(placeholders(text.value))
            except ValueError as error:
                yield node, "template", str(error)

    def _message(self, call):
        """Helpers in different files may share a name, so one that fits is enough."""
        makers = self.makers[_name(call.func)]
        makers = [maker for maker in makers if maker.file == self.file] or makers
        verdicts = [
            list(self._made_by(maker, call))
            for maker in makers
            if maker.position < len(call.args)
            and (len(makers) == 1 or self._may_be_a_sentence(call.args[maker.position]))
        ]
        yield from min(verdicts, key=len, default=[])

    def _may_be_a_sentence(self, node):
        return all(" " in text.value for text in _literals(node))

    def _made_by(self, maker, call):
        sentence = call.args[maker.position]
        if wrong := list(self._sentence(sentence)):
            yield from wrong
            return
        facts = {keyword.arg for keyword in call.keywords}
        if None in facts:
            return
        texts = list(_literals(*self._meanings(sentence)))
        named = {name for text in texts for name in placeholders(text.value)}
        for keyword in call.keywords:
            for remedy in self._meanings(keyword.value) if keyword.arg == "remedy" else ():
                if isinstance(remedy, ast.Call) and _name(remedy.func) == "Remedy":
                    for text in _literals(*remedy.args[:1]):
                        named |= set(placeholders(text.value)) - {""}
        given = facts | maker.adds if maker.file else facts - _NOT_FACTS
        for name in sorted(named - given):
            yield call, "missing-fact", f"{{{name}}}"

    def _pointing(self, call):
        names = call.args[:1]
        if _name(call.func) == "Remedy":
            sentence, *names = call.args
            if wrong := list(self._sentence(sentence)):
                yield from wrong
            elif not any(isinstance(name, ast.Starred) for name in names):
                for text in _literals(sentence):
                    # A choice may name the same setting on both of its sides.
                    blanks = list(placeholders(text.value)).count("")
                    if blanks > len(names) and "|" not in text.value:
                        yield call, "missing-fact", "more {} than settings"
        for name in _literals(*names):
            if name.value not in self.settings:
                yield call, "unknown-setting", name.value


def _reaching(function, use):
    """The assignments above `use`, back to where the name was last used for something else."""
    above = [
        n for n in _nodes(function, ast.stmt) if n.lineno < use.lineno and _assigned(n, use.id)
    ]
    last = max((each.lineno for each in above), default=0)
    uses = [n for n in _nodes(function, ast.Name) if n.id == use.id and type(n.ctx) is ast.Load]
    since = max((each.lineno for each in uses if each.lineno < last), default=0)
    return [each for each in above if each.lineno > since]


def _assigned(node, name):
    match node:
        case ast.Assign(targets=[ast.Name(id=target)]) | ast.AnnAssign(target=ast.Name(id=target)):
            return node.value if target == name else None
        case ast.AugAssign(target=ast.Name(id=target), op=op, value=value) if target == name:
            return ast.BinOp(node.target, op, value)
    return None
