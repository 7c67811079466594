import lzma
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from realizer_order import InputError
from realizer_order.catalogues.house import Habit
from realizer_order.learning import counts as counts_file
from realizer_order.learning.counts import CorpusCounts, encode, read_counts
from realizer_order.plugin import Example

SAVED = Path(__file__).with_name("version-1.counts")
SAVED_COUNTS = {
    Example(("big",), "box", None, "JJ"): 70_000,
    Example(("big", "red"), "box", None, "JJ JJ"): 3,
    Example(("big", "red"), "bus", None, "JJ JJ"): 1,
    Example(("太郎は", "テニスを"), None, "昨日。"): 200,
}
WITH_KINDS = SAVED_COUNTS | {
    Example(("big", "red"), "box", kinds=("Size", "色")): 2,
    Example(("Acme",), None, kinds=("brand",)): 1,
}

words = st.sampled_from(["a", "b", "c"]) | st.text(
    st.characters(), min_size=1, max_size=3
)
examples = st.builds(
    Example,
    st.lists(words, max_size=3).map(tuple),
    st.none() | words,
    st.none() | words,
    st.just("") | words,
    st.just(()),
    st.none(),
    st.none(),
)
examples |= examples.map(lambda e: e._replace(kinds=e.modifiers[::-1]))
examples |= examples.map(
    lambda e: e._replace(before=len(e.modifiers) // 2, style=e.head)
)
shards = st.dictionaries(examples, st.integers(1, 2**40), max_size=12).map(Counter)


def decode(data, lang, name):
    counts = CorpusCounts(lang)
    counts.merge(data, name)
    return counts.examples


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(shards, max_size=4), st.randoms())
def test_shards_merge_in_any_order_to_the_same_counts_and_bytes(parts, random):
    expected, merged = CorpusCounts("xx", sum(parts, Counter())), CorpusCounts("xx")
    for part in random.sample(parts, len(parts)):
        merged.merge(encode(part, "xx", small=False), "shard")
    written = [encode(each.examples, "xx", small=False) for each in (merged, expected)]
    assert written[0] == written[1]
    merged.sort()
    expected.sort()
    assert list(merged.examples.items()) == list(expected.examples.items())


def test_a_table_with_many_strings_and_rows():
    counts = {
        Example((f"m{n % 251}", f"m{n % 3}"), f"h{n * n % 20_011}"): n
        for n in range(1, 60_000)
    }
    assert dict(decode(encode(counts, "xx", small=False), "xx", "file")) == counts


def test_a_file_of_the_first_version_opens():
    assert read_counts(SAVED, "xx") == SAVED_COUNTS


def test_a_file_of_the_second_version_opens_with_its_kinds():
    assert read_counts(SAVED.with_name("version-2.counts"), "xx") == WITH_KINDS


def test_the_habits_of_titles_are_kept_and_added_up():
    habits = Counter(
        {Habit("format", "waist", "W{}"): 3, Habit("separator", text=" - "): 1}
    )
    counts = CorpusCounts("xx")
    for _ in range(2):
        counts.merge(encode(WITH_KINDS, "xx", habits), "file")
    assert counts.habits == habits + habits


def test_another_language_a_newer_version_and_a_bomb_are_refused(monkeypatch):
    with pytest.raises(InputError, match="for the language 'xx', not 'en'"):
        read_counts(SAVED, "en")
    with pytest.raises(InputError, match=r"version 4, newer .* upgrade"):
        list(decode(SAVED.read_bytes().replace(b"counts 1", b"counts 4"), "xx", "file"))
    monkeypatch.setattr(counts_file, "MAX_UNPACKED", 2**21)
    with pytest.raises(InputError, match="more than the limit"):
        list(
            decode(
                b"realizer-order counts 1\n" + lzma.compress(bytes(2**22), preset=0),
                "xx",
                "file",
            )
        )


def test_every_cut_of_a_file_or_of_its_content_is_told_as_damage():
    data = SAVED.read_bytes()
    first, packed = data.split(b"\n", 1)
    content = lzma.decompress(packed)
    contents = [content[:size] for size in range(len(content))] + [
        content.replace(b"[2,3]", b"[2,99999999999]")
    ]
    cuts = [data[:size] for size in range(len(data))]
    for damaged in [
        *cuts,
        data + data,
        *(first + b"\n" + lzma.compress(part, preset=0) for part in contents),
    ]:
        with pytest.raises(InputError, match="file is damaged"):
            list(decode(damaged, "xx", "file"))
