"""The component: it finds the edits, then annotates the Doc or edits it."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from spacy.tokens import Doc

from realizer_order.errors import ModelError, RulesError
from realizer_order.model import Model
from realizer_order.orderer import Orderer
from realizer_order.request import check_confidence
from realizer_order.spacy import state
from realizer_order.spacy.retokenizing import retokenize
from realizer_order.spacy.rewriting import rebuild
from realizer_order.text.splicing import apply_edits

_FILE = "state.zip"


class ModifierOrder:
    """The pipe that the factory `modifier_order` makes."""

    def __init__(
        self,
        choice: state.Choice,
        *,
        min_confidence: float | None,
        quotes: bool,
        rewrite: bool,
        verify: bool,
    ) -> None:
        self._min_confidence = (
            None if min_confidence is None else check_confidence(min_confidence)
        )
        self._quotes, self._rewrite, self._verify = quotes, rewrite, verify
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

    def __call__(self, doc: Doc) -> Doc:
        orderer, text = self._ready(), doc.text
        edits = orderer.aligned_edits(
            doc,
            min_confidence=self._min_confidence,
            quotes=self._quotes,
            verify=self._verify,
        )
        if self._rewrite and edits:
            tokens = retokenize(doc, text, edits)
            old, doc = doc, rebuild(doc, tokens)
            orderer.language.remap(old, doc, tokens.sources)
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
            self._orderer = Orderer(held.lang, held.backend, held.model, held.rules)
            self._held = held
        return self._orderer


def _add_extensions() -> None:
    for name in ("reordered_text", "modifier_edits"):
        if not Doc.has_extension(name):
            Doc.set_extension(name, default=None)
