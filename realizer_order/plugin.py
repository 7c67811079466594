"""All that the core offers to the author of a backend or a language."""

from realizer_order.backend import (
    Backend,
    Judge,
    OrderScores,
    PairScores,
    Reason,
    Rewording,
    Scorer,
    Scores,
    Training,
)
from realizer_order.errors import InputError, ModelError, RecordError, require
from realizer_order.hookspecs import hookimpl
from realizer_order.kinds import kind_key, usual_kind
from realizer_order.language import (
    Bond,
    Group,
    Language,
    Passage,
    Piece,
    Proposal,
    Wording,
)
from realizer_order.model import (
    Model,
    ModelSource,
    open_model,
    pack_words,
    read_model,
    unpack_words,
)
from realizer_order.request import Example, Request

__all__ = [
    "Backend",
    "Bond",
    "Example",
    "Group",
    "InputError",
    "Judge",
    "Language",
    "Model",
    "ModelError",
    "ModelSource",
    "OrderScores",
    "PairScores",
    "Passage",
    "Piece",
    "Proposal",
    "Reason",
    "RecordError",
    "Request",
    "Rewording",
    "Scorer",
    "Scores",
    "Training",
    "Wording",
    "hookimpl",
    "kind_key",
    "open_model",
    "pack_words",
    "read_model",
    "require",
    "unpack_words",
    "usual_kind",
]
