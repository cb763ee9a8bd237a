"""The error codes and the kinds of event that the source can produce."""

import ast
import re
from collections import defaultdict
from functools import cache
from importlib import import_module
from itertools import product
from pathlib import Path
from pkgutil import walk_packages

import games
from games.text import Wording
from ledger.api import problems
from ledger.play.models import Round
from ledger.refusals import Refusal

ROOT = Path(__file__).parents[2]
EVENT_KIND = re.compile(r"[a-z_]+\.[a-z_]+")
# Raised by Django REST framework, or beside it.
OF_THE_PROTOCOL = {
    400: ["wrong_type", "parse_error", *problems.MALFORMED.values()],
    401: ["not_authenticated", "bad_token"],
    403: ["permission_denied"],
    405: ["method_not_allowed"],
    415: ["unsupported_media_type"],
    422: problems.AGAINST_THE_RULES.values(),
}


@cache
def _modules(package):
    pages = (ROOT / "ledger" / "dashboard", ROOT / "ledger" / "signin")
    paths = [path for path in sorted((ROOT / package).rglob("*.py")) if not any(map(path.is_relative_to, pages))]
    return [(path, ast.parse(path.read_text(encoding="utf-8"))) for path in paths]


def _calls(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            yield getattr(node.func, "id", None) or getattr(node.func, "attr", ""), node


def _texts(node, tree, within=()):
    """The strings that an argument can be: literals, or whatever the module assigns to that name."""
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.JoinedStr():
            return ["".join(parts) for parts in product(*(_texts(part, tree, within) for part in node.values))]
        case ast.FormattedValue():
            return _texts(node.value, tree, within)
        case ast.IfExp():
            return _texts(node.body, tree, within) + _texts(node.orelse, tree, within)
        case ast.Name() if node.id not in within:
            return [text for value in _assignments(tree)[node.id] for text in _texts(value, tree, (*within, node.id))]
    return []


@cache
def _assignments(tree):
    found = defaultdict(list)
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign):
            target, value = node.targets[0], node.value
            both_tuples = isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple)
            pairs = zip(target.elts, value.elts, strict=False) if both_tuples else [(target, value)]
            for target, value in pairs:
                found[getattr(target, "id", None)].append(value)
    return found


def _statuses(kind=Refusal):
    return {each.__name__: each.status for each in kind.__subclasses__()} | {
        name: status for each in kind.__subclasses__() for name, status in _statuses(each).items()
    }


def _ledger_codes():
    statuses = _statuses()
    for path, tree in _modules("ledger"):
        for name, call in _calls(tree):
            if name == "problem" and isinstance(call.args[0], ast.Constant):
                yield call.args[0].value, call.args[1].value, call
            elif name in statuses and call.args:
                codes = _texts(call.args[0], tree)
                assert codes, f"{path}:{call.lineno}: write the refusal's code as a literal, so that it can be listed"
                yield from ((statuses[name], code, call) for code in codes)


def game_codes():
    """Of refusals and of explanations alike."""
    modules = [import_module(each.name) for each in walk_packages(games.__path__, "games.")]
    values = [each for module in modules for each in vars(module).values()]
    values += [each for value in values if isinstance(value, dict) for each in value.values()]
    # Those that start `at_` only lead into another's sentence.
    return {each.code for each in values if isinstance(each, Wording) and not each.code.startswith("at_")}


def event_kinds():
    """Every `topic.verb` that is passed to a function in a module that announces."""
    kinds = {f"round.{action}" for action in Round.Action.values}
    for _path, tree in _modules("ledger"):
        calls = [(name, call) for name, call in _calls(tree) if name != "wake_worker"]
        if any(name in ("announce", "announce_each", "record_change") for name, _call in calls):
            texts = (text for _name, call in calls for each in call.args for text in _texts(each, tree))
            kinds.update(text for text in texts if EVENT_KIND.fullmatch(text))
    return kinds


def error_codes():
    """The service's own, each with its statuses."""
    codes = defaultdict(set)
    for status, code, _node in _ledger_codes():
        codes[code].add(status)
    for status, some in OF_THE_PROTOCOL.items():
        for code in some:
            codes[code].add(status)
    return codes
