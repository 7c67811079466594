"""What a saved pipeline holds: the backend's name, and a custom model and rules."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from realizer_order.errors import ModelError
from realizer_order.model import Model, ModelSource, open_model, read_model
from realizer_order.ordering.rules import load_rules

# The state is stored as a model file, for that format's version, limits and reports of
# damage.
_KIND = "modifier_order"
_VERSION = 1


class Choice(NamedTuple):
    """The arguments of an `Orderer`.

    A model and rules are named as in a config, or held as their content.
    """

    lang: str
    backend: str | None
    model: str | Model | None
    rules: str | dict[str, Any] | None

    def lacks_files(self) -> bool:
        """Whether a model or rules are named by a path that leads nowhere."""
        return any(
            isinstance(name, str) and not Path(name).exists()
            for name in (self.model, self.rules)
        )

    def loaded(self) -> "Choice":
        """With the content of its files.

        What is no model file is a name that only its backend understands.
        """
        model, rules = self.model, self.rules
        if isinstance(model, str):
            with suppress(ModelError):
                model = read_model(model)
        content = None if rules is None else dict(load_rules(rules).data)
        return self._replace(model=model, rules=content)


def pack(configured: Choice, held: Choice) -> Model:
    """The state to save. `configured` is what the config said, and `held` is in use."""
    model = held.model
    meta = {
        "backend": held.backend,
        "model": None if isinstance(model, Model) else model,
        "rules": held.rules,
        "configured": {"model": configured.model, "rules": configured.rules},
    }
    arrays = {}
    if isinstance(model, Model):
        arrays["model"] = np.frombuffer(model.to_bytes(), np.uint8)
    return Model(
        backend=_KIND, lang=held.lang, version=_VERSION, arrays=arrays, meta=meta
    )


def unpack(source: ModelSource, configured: Choice) -> Choice:
    """What was saved, but for a model or rules that the config has named anew since."""

    def build(state: Model) -> Choice:
        meta, then = state.meta, state.meta["configured"]
        model, rules = meta["model"], meta["rules"]
        if "model" in state.arrays:
            model = Model.from_bytes(state.arrays["model"].tobytes())
        if _is_new(configured.model, then["model"]):
            model = configured.model
        if _is_new(configured.rules, then["rules"]):
            rules = configured.rules
        backend = configured.backend or meta["backend"]
        return Choice(configured.lang, backend, model, rules)

    return open_model(source, build, backend=_KIND, version=_VERSION)


def _is_new(configured: object, when_saved: object) -> bool:
    """Whether the config has been given another value since the state was saved."""

    def spelt(value: object) -> str:
        # spaCy's config doubles each dollar sign whenever it is written.
        return re.sub(r"\$+", "$", json.dumps(value, sort_keys=True, default=str))

    return configured is not None and spelt(configured) != spelt(when_saved)
