"""Scores a group by how likely a language model finds its phrase in each order."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations, permutations

from realizer_order.plugin import (
    ModelSource,
    OrderScores,
    PairScores,
    Reason,
    Request,
    Scores,
)
from realizer_order_lm.causal import UNSPACED, CausalModel, Continuation, open_causal

ENGLISH_MODEL = "openai-community/gpt2"
MULTILINGUAL_MODEL = "Qwen/Qwen2.5-0.5B"
#: Up to here every order is scored. Larger groups are scored in pairs, which leaves
#: every order open to pins and rules.
MAX_WHOLE = 4
MAX_CONTEXT_TOKENS = 128
# Each phrase of a group repeats the context, so a large group gets less of it.
_CONTEXT_TOKENS_A_GROUP = 16_384
# A model reads a bare phrase as the start of a document. An article makes it a noun
# phrase.
_DEFAULT_CONTEXT = {"en": "the"}

#: The phrases of a request that fit the model, by the indices of their modifiers.
Phrases = dict[tuple[int, ...], Continuation]


def load(lang: str, model: ModelSource | None) -> "LanguageModelScorer":
    """The scorer for a model's name or folder, or for the language's default."""
    if model is None:
        model = ENGLISH_MODEL if lang == "en" else MULTILINGUAL_MODEL
    return LanguageModelScorer(
        open_causal(model),
        "" if lang in UNSPACED else " ",
        _DEFAULT_CONTEXT.get(lang, ""),
    )


class LanguageModelScorer:
    """Scores every order of a small group, and the pairs of a large one."""

    def __init__(self, model: CausalModel, space: str, default_context: str) -> None:
        self._model, self._space, self._default_context = model, space, default_context

    def score(self, requests: Sequence[Request], /) -> list[Scores]:
        """The phrases of all the requests share the model's batches."""
        groups = [self._phrases(request) for request in requests]
        scores = self._model.log_probabilities(
            [phrase for phrases in groups for phrase in phrases.values()]
        )
        return [
            _answer(
                {order: scores[phrase] for order, phrase in phrases.items()},
                len(request.modifiers),
            )
            for request, phrases in zip(requests, groups, strict=True)
        ]

    def explain(self, request: Request) -> list[Reason]:
        """How each pair was compared."""
        size, phrases = len(request.modifiers), self._phrases(request)
        if tuple(range(size)) in phrases:
            whole = (
                f"the language model compared the phrase in all {len(phrases)} orders"
            )
            return [Reason("lm", whole)] * math.comb(size, 2)
        paired = Reason(
            "lm", "the language model compared this pair alone, in both orders"
        )
        too_long = Reason(
            "lm",
            f"the phrase is longer than the language model's {self._model.limit:,} "
            "tokens",
        )
        return [
            paired if {(a, b), (b, a)} <= phrases.keys() else too_long
            for a, b in combinations(range(size), 2)
        ]

    def _phrases(self, request: Request) -> Phrases:
        size = len(request.modifiers)
        if size <= MAX_WHOLE:
            whole = self._fitting(request, size)
            if len(whole) == math.factorial(size):
                return whole
        pairs = self._fitting(request, 2)
        return {pair: phrase for pair, phrase in pairs.items() if pair[::-1] in pairs}

    def _fitting(self, request: Request, count: int) -> Phrases:
        """The phrases with `count` of the modifiers.

        All get the same context: as much of its end as fits.
        """
        orders = list(permutations(range(len(request.modifiers)), count))
        texts = [self._text(request, order) for order in orders]
        before = (request.context or "").rstrip(" ") or self._default_context
        context, *encoded = self._model.encode([before, *texts])
        room = self._model.limit - len(self._model.opening)
        fitting = {
            order: tokens
            for order, tokens in zip(orders, encoded, strict=True)
            if len(tokens) <= room
        }
        room -= max(map(len, fitting.values()), default=0)
        kept = min(
            room,
            len(context),
            MAX_CONTEXT_TOKENS,
            _CONTEXT_TOKENS_A_GROUP // len(orders),
        )
        prompt = self._model.opening + context[len(context) - kept :]
        return {
            order: Continuation(prompt, tokens) for order, tokens in fitting.items()
        }

    def _text(self, request: Request, order: tuple[int, ...]) -> str:
        words = [request.modifiers[index] for index in order]
        words += [request.head] if request.head else []
        # With a space before the first word too, a word is cut into the same tokens
        # wherever it stands.
        return "".join(self._space + word.strip() for word in words)


def _answer(scores: Mapping[tuple[int, ...], float], size: int) -> Scores:
    if tuple(range(size)) in scores:
        return OrderScores(scores)
    # A pair that is too long is undecided, not an error: `reorder` must get through any
    # text.
    odds = [
        scores.get((a, b), 0.0) - scores.get((b, a), 0.0)
        for a, b in combinations(range(size), 2)
    ]
    return PairScores([(1 + math.tanh(log_odds / 2)) / 2 for log_odds in odds])
