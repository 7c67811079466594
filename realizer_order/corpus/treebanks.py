"""The little that the core knows of treebanks: where a sentence ends, and its text."""

from collections.abc import Iterator
from itertools import groupby

from realizer_order.errors import RecordError

_CONLLU_FIELDS = 10
#: The line that ends a sentence, in each format.
SENTENCE_ENDS = {"conllu": "", "knp": "EOS"}


def conllu_texts(text: str) -> Iterator[str]:
    """For a language that has no reader for the trees."""
    for filled, lines in groupby(enumerate(text.split("\n"), 1), key=lambda item: bool(item[1].strip())):
        if not filled:
            continue
        given, spelt, covered = "", "", 0
        for number, line in lines:
            if line.startswith("#"):
                key, _, value = line[1:].partition("=")
                given = value.strip() if key.strip() == "text" else given
                continue
            fields = line.rstrip().split("\t")
            last = fields[0].rpartition("-")[2]
            if len(fields) != _CONLLU_FIELDS or not last.replace(".", "", 1).isdecimal() or len(last) > 9:
                raise RecordError(f"a CoNLL-U word has an ID and {_CONLLU_FIELDS - 1} more fields, with tabs", number)
            # Neither an empty node (8.1) nor the parts of a multiword token (3-4) stand in the text.
            if last.isdecimal() and int(last) > covered:
                spelt += fields[1] if "SpaceAfter=No" in fields[-1] else f"{fields[1]} "
                covered = int(last)
        yield given or spelt
