"""The component: it finds the edits, then annotates the Doc or rewrites it."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.tokens import Doc

from realizer_order.errors import ModelError, RulesError
from realizer_order.model import Model
from realizer_order.orderer import Orderer
from realizer_order.request import check_confidence
from realizer_order.spacy import rewriting, state
from realizer_order.text.formats import checked_fields
from realizer_order.text.splicing import apply_edits

_FILE = "state.zip"
_PLAIN_KEY = re.compile(r"\w([\w -]*\w)?")


class ModifierOrder:
    """The pipe that `modifier_order` makes. `options` are keywords of `edits`."""

    def __init__(
        self,
        nlp: Language,
        choice: state.Choice,
        options: dict[str, Any],
        *,
        judge: bool | str,
        rewrite: bool,
    ) -> None:
        checked_fields(options["format"], None)
        check_confidence(options["min_confidence"] or 0)
        self._options, self._judge, self._rewrite = options, judge, rewrite
        self._name, self._pipeline = "", None
        # A config is saved as INI, which reads a key such as "size: EU" back as
        # something else. So such classes of rules are kept as [name, members] pairs.
        rules = choice.rules if isinstance(choice.rules, dict) else {}
        if isinstance(classes := rules.get("classes"), list):
            with suppress(TypeError, ValueError):
                choice = choice._replace(rules=rules | {"classes": dict(classes)})
        elif isinstance(classes, dict) and not all(
            _PLAIN_KEY.fullmatch(str(name)) for name in classes
        ):
            self._pipeline = nlp
        self._configured = self._held = choice
        self._orderer: Orderer | None = None
        _add_extensions()
        try:
            self._open(choice)
        except (ModelError, RulesError):
            # spacy.load makes the component from its old config before from_disk hands
            # it the saved copies, so a missing file is an error only once the component
            # is used.
            if not choice.lacks_files():
                raise

    @property
    def name(self) -> str:
        """The component's name in its pipeline."""
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        # spaCy sets this once it has stored the config: the first chance to change it.
        if self._pipeline is not None:
            rules = self._pipeline.get_pipe_config(name)["rules"]
            rules["classes"] = [list(entry) for entry in rules["classes"].items()]
        self._name, self._pipeline = name, None

    def __call__(self, doc: Doc) -> Doc:
        orderer, text = self._ready(), doc.text
        edits = orderer.aligned_edits(doc, **self._options)
        if self._rewrite and edits:
            old, (doc, sources) = doc, rewriting.rewrite(doc, edits)
            orderer.language.remap(old, doc, sources)
        # An unpickled component may be the first of its process.
        _add_extensions()
        doc._.reordered_text = apply_edits(text, edits)
        doc._.modifier_edits = [edit.as_dict() for edit in edits]
        return doc

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """The custom model and rules, whole."""
        return self._packed().to_bytes(compress=False)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        """Take up what `to_bytes` saved."""
        self._open(state.unpack(Model.from_bytes(data), self._configured))
        return self

    def to_disk(
        self, path: str | os.PathLike[str], *, exclude: Iterable[str] = ()
    ) -> None:
        """The same as `to_bytes`, in a folder."""
        Path(path).mkdir(parents=True, exist_ok=True)
        self._packed().save(Path(path, _FILE), compress=False)

    def from_disk(
        self, path: str | os.PathLike[str], *, exclude: Iterable[str] = ()
    ) -> Self:
        """Take up what `to_disk` saved."""
        self._open(state.unpack(Path(path, _FILE), self._configured))
        return self

    def _packed(self) -> Model:
        self._ready()
        return state.pack(self._configured, self._held)

    def _ready(self) -> Orderer:
        return self._orderer or self._open(self._held)

    def _open(self, choice: state.Choice) -> Orderer:
        held = choice.loaded()
        if self._orderer is None or held != self._held:
            orderer = Orderer(*held, judge=self._judge)
            if not orderer.language.has_reader:
                orderer.edits("")  # This raises the error that says so.
            self._orderer, self._held = orderer, held
        return self._orderer


def _add_extensions() -> None:
    for name in ("reordered_text", "modifier_edits"):
        if not Doc.has_extension(name):
            Doc.set_extension(name, default=None)
