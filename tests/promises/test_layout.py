"""What keeps the source easy to find one's way in."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[2]
MODULES = {
    ".".join(path.relative_to(base).with_suffix("").parts).removesuffix(".__init__"): (
        ast.parse(path.read_bytes())
    )
    for base, pattern in [
        (ROOT, "realizer_order/**/*.py"),
        (ROOT / "plugins", "**/*.py"),
    ]
    for path in base.glob(pattern)
}


def test_no_two_classes_have_one_name():
    nodes = (node for module in MODULES.values() for node in module.body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert names["Orderer"] == 1
    assert [name for name, count in names.items() if count > 1] == []


def imported(module):
    for node in module.body:
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in MODULES else node.module


def test_modules_do_not_import_each_other_in_a_circle():
    graph = {name: set(imported(module)) for name, module in MODULES.items()}
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("realizer_order.errors") < order.index("realizer_order.orderer")
