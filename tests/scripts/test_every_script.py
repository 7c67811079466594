import re
from pathlib import Path

HERE = Path(__file__).parent
REPOSITORY = HERE.parents[1]


def scripts():
    """Python modules that can be run, by their dotted names, and shell scripts."""
    for folder in ("recipes", "benchmarks"):
        for path in sorted((REPOSITORY / folder).rglob("*.py")):
            if '__name__ == "__main__"' in path.read_text(encoding="utf-8"):
                parts = path.relative_to(REPOSITORY).with_suffix("").parts
                yield ".".join(parts).removesuffix(".__main__")
        yield from (path.name for path in (REPOSITORY / folder).rglob("*.sh"))


def test_every_recipe_and_benchmark_is_run_by_a_test():
    tests = "".join(path.read_text(encoding="utf-8") for path in HERE.glob("test_*.py"))
    run = set(re.findall(r'run_script\(\s*"([\w.]+)"', tests))
    run.update(re.findall(r'(\w+\.sh)"', tests))
    found = set(scripts())
    assert "recipes.ja_parse" in found
    assert sorted(found - run) == []
