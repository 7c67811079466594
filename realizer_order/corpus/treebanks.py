"""The little that the core knows of treebanks: where a sentence ends, and its text."""

from collections.abc import Iterator

from realizer_order.kit import conllu_sentences

#: The line that ends a sentence, in each format.
SENTENCE_ENDS = {"conllu": "", "knp": "EOS"}


def conllu_texts(text: str) -> Iterator[str]:
    """For a language that has no reader for the trees."""
    for sentence in conllu_sentences(text):
        spelt, covered = "", 0
        for token in sentence:
            last = _last_word(token["id"])
            if last > covered:
                glued = (token["misc"] or {}).get("SpaceAfter") == "No"
                spelt += token["form"] if glued else f"{token['form']} "
                covered = last
        yield sentence.metadata.get("text") or spelt


def _last_word(token_id: int | tuple[int, str, int]) -> int:
    """The number of the last word that a token spells, or 0 if it spells none.

    A multiword token (3-4) stands in the text in place of its parts, and an empty node
    (8.1) is not in the text.
    """
    if isinstance(token_id, int):
        return token_id
    _, mark, last = token_id
    return last if mark == "-" else 0
