"""What a phrase names, and what it does in its clause.

The paper's type puts 10個, 12日 and 雪が降ったため together as bare nouns, though they
stand in very different places. These attributes tell them apart.
"""

from realizer_order_ja.chunks import NOMINAL, Chunk
from realizer_order_ja.grammar import LISTS
from realizer_order_ja.morphology import Word

#: Marks the role of a subordinate clause.
CLAUSE = "(接続)"


def category_of(stem: Chunk) -> str:
    """The sort of thing that a bunsetsu's words, up to its content word, name."""
    content = stem[-1]
    if content.tag.major not in NOMINAL:
        return content.tag.major
    for at, word in enumerate(stem):
        if word.tag.minor == "数詞":
            return _numbered(stem, at)
        if "人名" in word.tag.full:
            return "person"
    if "地名" in content.tag.full:
        return "place"
    if content.tag.minor == "固有名詞":
        return "name"
    if content.surface.isascii():
        return "Latin"
    return "adverbial" if content.tag.full.endswith("副詞可能") else "noun"


def role_of(chunk: Chunk, kind: str, category: str, before: Word) -> str:
    """The type `kind`, made finer. `before` is the word in front of the bunsetsu."""
    if kind in NOMINAL:
        ends_clause = category == "adverbial" and before.tag.form
        return chunk[-1].lemma + CLAUSE if ends_clause else category
    if len(chunk) == 1:
        return chunk[0].tag.major + chunk[0].tag.form
    previous = chunk[-2]
    if kind == "で(助動詞)" and previous.tag.major in NOMINAL:
        # With nothing after it, Sudachi takes the particle for the copula.
        return "で"
    if kind in ("は", "も") and previous.tag.major in ("助詞", "助動詞"):
        return previous.surface + kind
    return kind


def _numbered(stem: Chunk, numeral: int) -> str:
    if numeral and stem[numeral - 1].surface == "第":
        return "ordinal"
    units = [word for word in stem[numeral:] if word.tag.minor != "数詞"]
    if units and units[0].surface in LISTS["units_of_time"]:
        return "time"
    return "count" if len(units) < 3 else "noun"
