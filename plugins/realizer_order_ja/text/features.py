"""What the reader sees of a bunsetsu, as hashes.

The shipped reader knows them by value: a change here needs a new one.
"""

from realizer_order.kit import hash_text
from realizer_order_ja.text.chunks import Chunk

OPENING = "「『（(【〈《“［[｢{<"
CLOSING = "」』）)】〉》”］]｣}>"
#: The columns of a row of features.
COLUMNS = (
    # What it is about.
    "word",
    "tag",
    "last character",
    "length",
    # How it begins.
    "first word",
    "first tag",
    "brackets",
    "numeral",
    # How it is tied to its head.
    "tail",
    "last word",
    "last tag",
    "word before last",
    "voice",
    "gap",
)
_VOICE = frozenset({"れる", "られる", "せる", "させる", "ない", "ず", "為る", "出来る"})


def features(chunk: Chunk) -> list[int]:
    """The hash of the content word's lemma, to find its vector, and then `COLUMNS`."""
    first, word, last = chunk.words[0], chunk.word, chunk.words[-1]
    after = chunk.words[chunk.content + 1 :]
    opened = sum(map(chunk.text.count, OPENING))
    closed = sum(map(chunk.text.count, CLOSING))
    is_number = word.tag.minor == "数詞"
    values = (
        "0" if is_number else word.lemma,
        word.tag.full + word.tag.form,
        word.lemma[-1:],
        str(min(len(chunk.text), 14)),
        first.lemma if chunk.content and first.tag.minor != "数詞" else "",
        first.tag.full,
        f"{min(opened, 2)} {min(closed, 2)}",
        str(any(each.tag.minor == "数詞" for each in chunk.words)),
        chunk.tail,
        last.surface + last.tag.minor if after else "",
        last.tag.full + last.tag.form,
        after[-2].lemma if len(after) > 1 else "",
        " ".join(each.lemma for each in after if each.lemma in _VOICE),
    )
    codes = [
        hash_text(f"{column}={value}")
        for column, value in zip(COLUMNS[:-1], values, strict=True)
    ]
    return [hash_text(word.lemma), *codes, gap_feature(chunk.gap)]


def gap_feature(gap: str) -> int:
    """The last column. Writers differ in their marks, so only a pause counts."""
    is_pause = gap.isspace() or any(comma in gap for comma in "、，,､")
    return hash_text(f"gap={is_pause}")
