"""Asks a language model whether an edit makes its sentence likelier."""

import re
from functools import lru_cache
from itertools import takewhile

from realizer_order.plugin import InputError, ModelSource, Rewording
from realizer_order_lm.causal import UNSPACED, CausalModel, Continuation, open_causal

DEFAULT_MODELS = {"en": "HuggingFaceTB/SmolLM2-135M"}
#: The context of an edit, in words. Without spaces, three characters count as a word.
WORDS_BEFORE, WORDS_AFTER = 8, 5
# An edit is judged again when its sentence is verified.
_ANSWERS_KEPT = 1024


def load(lang: str, model: ModelSource | None) -> "LanguageModelJudge":
    """The judge for a model's name or folder, or the language's default."""
    if model is None and lang not in DEFAULT_MODELS:
        raise InputError(
            f"the language {lang!r} has no default judge: name a causal language model "
            "(judge=NAME, --judge-model NAME)"
        )
    word = r"(?s:.{1,3})" if lang in UNSPACED else r"\s*\S+"
    return LanguageModelJudge(
        open_causal(model or DEFAULT_MODELS[lang]), re.compile(word)
    )


class LanguageModelJudge:
    """Compares the old words with the new, between a few `word`s on each side."""

    def __init__(self, model: CausalModel, word: re.Pattern[str]) -> None:
        self._model, self._word = model, word
        self._compare = lru_cache(_ANSWERS_KEPT)(self._log_ratio)

    def log_odds(self, rewording: Rewording, /) -> float:
        """0 for an edit that is too long for the model."""
        text, start, end, new = rewording
        before = "".join(self._word.findall(text[:start][::-1])[:WORDS_BEFORE])[::-1]
        after = "".join(self._word.findall(text, end)[:WORDS_AFTER])
        # A line break in a sentence is only wrapping, which the model should not weigh.
        old, new = (
            " ".join(f"{before}{x}{after}".split()) for x in (text[start:end], new)
        )
        return self._compare(old, new)

    def _log_ratio(self, old: str, new: str) -> float:
        model = self._model
        first, second = (model.opening + each for each in model.encode([old, new]))
        if max(len(first), len(second)) > model.limit:
            return 0.0
        # The tokens that open both texts are as likely in each, and need no scores.
        pairs = zip(first, second, strict=False)
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        texts = [Continuation(each[:shared], each[shared:]) for each in (first, second)]
        scores = model.log_probabilities(texts)
        return scores[texts[1]] - scores[texts[0]]
