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
            # A multiword token (3-4) stands in the text in place of its parts, and an
            # empty node (8.1) does not.
            _, mark, last = (
                token["id"] if isinstance(token["id"], tuple) else (0, "-", token["id"])
            )
            if mark == "-" and last > covered:
                glued = (token["misc"] or {}).get("SpaceAfter") == "No"
                spelt += token["form"] if glued else f"{token['form']} "
                covered = last
        yield sentence.metadata.get("text") or spelt
