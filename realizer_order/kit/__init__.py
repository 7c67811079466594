"""What every model needs, for any plugin author: tables, layers, training and
calibration."""

from realizer_order.kit.arrays import Arrays, Floats, dequantise, quantise, stored
from realizer_order.kit.bound_pairs import BoundPairs, find_bound_pairs, nearly_always
from realizer_order.kit.calibration import Calibration, inverse_temperature, sigmoid
from realizer_order.kit.hashing import HashedTable, find, hash_text
from realizer_order.kit.layers import Tensor, concatenate, convolve, group_sums, relu
from realizer_order.kit.optimiser import Schedule, optimise, parameter
from realizer_order.kit.plain_language import PlainLanguage
from realizer_order.kit.side_model import Attested, SideModel, Traits
from realizer_order.kit.treebank import conllu_sentences, noun_phrases

__all__ = [
    "Arrays",
    "Attested",
    "BoundPairs",
    "Calibration",
    "Floats",
    "HashedTable",
    "PlainLanguage",
    "Schedule",
    "SideModel",
    "Tensor",
    "Traits",
    "concatenate",
    "conllu_sentences",
    "convolve",
    "dequantise",
    "find",
    "find_bound_pairs",
    "group_sums",
    "hash_text",
    "inverse_temperature",
    "nearly_always",
    "noun_phrases",
    "optimise",
    "parameter",
    "quantise",
    "relu",
    "sigmoid",
    "stored",
]
