import sys
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path

# The scripts' folders are importable, but not the checkout as a whole, which would hide
# the installed wheel.
for folder in ("benchmarks", "recipes"):
    package = sys.modules[folder] = module_from_spec(
        ModuleSpec(folder, None, is_package=True)
    )
    package.__path__ = [str(Path(__file__).parents[1] / folder)]
