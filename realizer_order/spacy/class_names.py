"""Keeps the class names of a rules dict out of the keys of spaCy's config.

The config is saved as INI, in which a key such as "size: EU" or "#1" is read back as
something else. A list is saved as JSON, so such classes go in as [name, members] pairs.
"""

import re
from typing import Any

from spacy.language import Language

from realizer_order.spacy.component import ModifierOrder

RulesConfig = str | dict[str, Any] | None

_PLAIN_KEY = re.compile(r"\w([\w -]*\w)?")


def classes_as_table(rules: RulesConfig) -> RulesConfig:
    """The rules as the user gave them, if their classes were saved as a list."""
    if not isinstance(rules, dict) or not isinstance(rules.get("classes"), list):
        return rules
    try:
        return rules | {"classes": dict(rules["classes"])}
    except (TypeError, ValueError):
        return rules  # Loading them will name the fault.


def has_awkward_names(rules: RulesConfig) -> bool:
    """Whether a class has a name that is no good as a key of the config."""
    classes = rules.get("classes") if isinstance(rules, dict) else None
    if not isinstance(classes, dict):
        return False
    return not all(_PLAIN_KEY.fullmatch(str(name)) for name in classes)


class ListingClasses(ModifierOrder):
    """A component that lists its classes in the config of `pipeline`.

    spaCy stores the config only after the factory returns. Then it gives the component
    its name, which is the first chance to change what was stored.
    """

    pipeline: Language | None = None
    _name = ""

    @property
    def name(self) -> str:
        """The component's name in its pipeline."""
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        self._name = name
        if self.pipeline is not None:
            rules = self.pipeline.get_pipe_config(name)["rules"]
            rules["classes"] = [list(entry) for entry in rules["classes"].items()]
            self.pipeline = None
