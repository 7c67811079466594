"""What a saved pipeline holds of the component: its backend's name, and a custom model
and rules whole."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from realizer_order.errors import ModelError
from realizer_order.kit.model import Model, ModelSource, open_model, read_model
from realizer_order.ordering.rules import load_rules

# The state is stored as a model file, for that format's version, limits and reports of
# damage.
_KIND = "modifier_order"
_VERSION = 1


@dataclass(frozen=True)
class Choice:
    """The arguments of an `Orderer`.

    A model and rules are named as in a config, or held as their content.
    """

    lang: str
    backend: str | None
    model: str | Model | None
    rules: str | dict[str, Any] | None

    def lacks_files(self) -> bool:
        return any(
            isinstance(name, str) and not Path(name).exists()
            for name in (self.model, self.rules)
        )

    def loaded(self) -> "Choice":
        """With the content of its files.

        What is no model file is a name that only its backend understands.
        """
        model = self.model
        if isinstance(model, str):
            with suppress(ModelError):
                model = read_model(model)
        return replace(
            self,
            model=model,
            rules=None if self.rules is None else dict(load_rules(self.rules).data),
        )


def pack(configured: Choice, held: Choice) -> Model:
    model = held.model
    meta = {
        "backend": held.backend,
        "model": None if isinstance(model, Model) else model,
        "rules": held.rules,
        "configured": {"model": configured.model, "rules": configured.rules},
    }
    arrays = (
        {"model": np.frombuffer(model.to_bytes(), np.uint8)}
        if isinstance(model, Model)
        else {}
    )
    return Model(
        backend=_KIND, lang=held.lang, version=_VERSION, arrays=arrays, meta=meta
    )


def unpack(source: ModelSource, configured: Choice) -> Choice:
    """What was saved, but for a model or rules that the config has named anew since."""

    def build(state: Model) -> Choice:
        meta, then = state.meta, state.meta["configured"]
        model = (
            Model.from_bytes(state.arrays["model"].tobytes())
            if "model" in state.arrays
            else meta["model"]
        )
        return Choice(
            configured.lang,
            configured.backend or meta["backend"],
            model if configured.model in (None, then["model"]) else configured.model,
            meta["rules"]
            if configured.rules in (None, then["rules"])
            else configured.rules,
        )

    return open_model(source, build, backend=_KIND, version=_VERSION)
