import pytest

from realizer_order import realize

AN = """
old honest hourly heirloom 8-inch 11-inch 18th-century 80% 11,000-ton 1800s x-ray L-shaped
MRI FBI HTTP LED mRNA ugly unusual unimportant uninformed élite α-helical $8 UGLY OLD
onerous EU SEO unidentifiable npm html ssh mp3 nth rsync nginx Xbox Xmas XS LEDs SQLite
FFmpeg NVMe iPhone urn up-to-date udder ULTRA UPPER
"""
A = """
big European useful unique one-way once-great ewe-like U-shaped USB UK NASA 110-volt
1-inch 180-page hot HUGE RED historic unanimous unimodal yellow β-blocking 🙂 UEFI UUID UHD
UCLA udp ui url +8 -11 −8 #8 .800 0.8 Xeon McLaren llama mnemonic fjord Sri square
Mr. St. RESTful sky-blue rhythmic
"""


@pytest.mark.parametrize(
    ("article", "word"),
    [("an", word) for word in AN.split()] + [("a", word) for word in A.split()],
)
def test_the_article_follows_the_sound(article, word):
    for given in ("a", "an"):
        assert (
            realize([word], head="thing", determiner=given) == f"{article} {word} thing"
        )


@pytest.mark.parametrize(
    ("modifiers", "head", "determiner", "separator", "expected"),
    [
        (["wooden", "old"], "table", "A", None, "An old wooden table"),
        (["WOODEN", "OLD"], "TABLE", "A", None, "AN OLD WOODEN TABLE"),
        (["wooden", "old"], "table", "the", ", ", "the old, wooden table"),
        ([], "apple", "a", None, "an apple"),
        (["red", "big"], None, None, None, "big red"),
    ],
)
def test_realize(modifiers, head, determiner, separator, expected):
    assert (
        realize(modifiers, head, determiner=determiner, separator=separator) == expected
    )
