"""What a release offered to Python programs still imports, and still takes the same arguments.

Each line of released-names.txt is a module and its names. A release adds to that file, and nothing leaves it.
"""

from importlib import import_module
from inspect import signature
from pathlib import Path

LINES = Path(__file__).with_name("released-names.txt").read_text().splitlines()


def faults_in(module, offered):
    name, bracket, arguments = offered.removesuffix(")").partition("(")
    if not hasattr(module, name):
        yield "is gone"
    elif bracket:
        positional, _star, keywords = (list(filter(None, part.split(","))) for part in arguments.partition("*"))
        now = signature(getattr(module, name))
        try:
            now.bind(*positional, **dict.fromkeys(keywords))
        except TypeError as error:
            yield str(error)
        if list(now.parameters)[: len(positional)] != positional:
            yield f"now takes {now}"


def test_every_released_name_imports_and_takes_its_arguments():
    offered = [(import_module(module), each) for module, *names in map(str.split, LINES) for each in names]

    assert len(offered) > 700
    assert [f"{module.__name__}.{each}: {fault}" for module, each in offered for fault in faults_in(module, each)] == []
