"""Lists what programs may rely on in the installed code, as facts about each name.

Run on a release, it prints the file that `test_interface.py` holds later code to.
"""

import dataclasses
import importlib
import inspect
import json
import sys

import jinja2
import spacy
import typer

from realizer_order.cli import app
from realizer_order.conformance import check_backend
from realizer_order.jinja import OrderExtension
from realizer_order.spacy import factory  # noqa: F401  Registers the component.

MODULES = ["realizer_order", "realizer_order.plugin", "realizer_order_en.adapters"]
HOOKS = ["order_modifiers", "order_constraints", "order_backends", "order_languages"]
#: Users get one of these from a function, and do not make it.
NOT_CONSTRUCTED = {"Adapter", "Evaluation", "Scorer"}


def arguments(function):
    facts = []
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) or each.name == "self":
            continue
        if each.kind != each.KEYWORD_ONLY:
            facts.append(f"place {place}: {each.name}")
        if each.kind != each.POSITIONAL_ONLY:
            facts.append(f"keyword {each.name}")
        if each.default is each.empty:
            facts.append(f"requires {each.name}")
        elif isinstance(each.default, str | int | float | tuple | None):
            facts.append(f"default {each.name}={each.default!r}")
    return facts


def class_facts(name, cls):
    members = {member for member in dir(cls) if not member.startswith("_")}
    if dataclasses.is_dataclass(cls):
        members.update(field.name for field in dataclasses.fields(cls))
    for builtin in (str, tuple, Exception, ImportError):
        if issubclass(cls, builtin):
            members -= set(dir(builtin))
    facts = [f"has {member}" for member in sorted(members)]
    if issubclass(cls, Exception):
        facts += [f"is a {base.__name__}" for base in cls.__mro__[1:-3]]
    elif cls.__name__ not in NOT_CONSTRUCTED and not issubclass(cls, str):
        facts += arguments(cls)
    yield name, facts
    for member in sorted(members):
        if inspect.isroutine(method := getattr(cls, member, None)):
            yield f"{name}.{member}", arguments(method)


def python_names():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isclass(value):
                yield from class_facts(path, value)
            else:
                yield path, arguments(value) if inspect.isfunction(value) else []
    yield "realizer_order.conformance.check_backend", arguments(check_backend)


def hooks():
    # The module is internal, and so may move.
    (specs,) = [
        module
        for name, module in sys.modules.items()
        if name.startswith("realizer_order.") and name.endswith(".hookspecs")
    ]
    for name in HOOKS:
        offered = inspect.signature(getattr(specs, name)).parameters
        yield f"hook {name}", [f"offers {argument}" for argument in offered]


def integrations():
    filters = jinja2.Environment(extensions=[OrderExtension]).filters
    for name in ("order", "realize", "reorder"):
        yield f"filter {name}", arguments(filters[name])
    meta = spacy.Language.get_factory_meta("modifier_order")
    facts = [f"default {key}={value!r}" for key, value in meta.default_config.items()]
    yield "component", facts + [f"assigns {name}" for name in meta.assigns]


def flags(command):
    facts = []
    for each in command.params:
        names = each.opts if each.param_type_name == "option" else ["ARGUMENT"]
        for name in names:
            facts.append(name if getattr(each, "is_flag", False) else f"{name} VALUE")
            if each.multiple or each.nargs == -1:
                facts.append(f"{name} repeats")
            if each.required:
                facts.append(f"requires {name}")
    return facts


def commands():
    root = typer.main.get_command(app)
    yield "command", flags(root)
    for name, command in root.commands.items():
        yield f"command {name}", flags(command)


def describe():
    return dict([*python_names(), *hooks(), *integrations(), *commands()])


if __name__ == "__main__":
    entries = [f"{json.dumps(name)}: {json.dumps(f)}" for name, f in describe().items()]
    print("{", ",\n".join(entries), "}", sep="\n")
