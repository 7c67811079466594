"""All that the core offers to the author of a backend or a language."""

from realizer_order.contracts.backend import (
    Backend,
    OrderScores,
    PairScores,
    Reason,
    Scorer,
    Scores,
    Training,
)
from realizer_order.contracts.hookspecs import hookimpl
from realizer_order.contracts.language import (
    Example,
    Group,
    Language,
    Passage,
    Piece,
    Wording,
)
from realizer_order.contracts.proposal import Proposal
from realizer_order.contracts.request import Request
from realizer_order.errors import InputError, ModelError, RecordError, require
from realizer_order.kit.model import (
    Model,
    ModelSource,
    open_model,
    pack_words,
    read_model,
    unpack_words,
)

__all__ = [
    "Backend",
    "Example",
    "Group",
    "InputError",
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
    "Scorer",
    "Scores",
    "Training",
    "Wording",
    "hookimpl",
    "open_model",
    "pack_words",
    "read_model",
    "require",
    "unpack_words",
]
