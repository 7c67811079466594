"""Model-written Japanese, in the layout of the real corpora and development sets.

A sentence is a list of bunsetsu.
"""

import random
from typing import NamedTuple

from recipes.ja_parse import HELD_BACK_FROM

from .tiny_files import write_rows, write_text

RAW = [
    "aozora",
    "captions",
    "chat",
    "dialogues",
    "manuals",
    "questions",
    "tanaka",
    "wikinews",
    "wikipedia",
]
PARSED = ["captions", "chat", "dialogues", "wikinews"]
MANUALS = ["asciidwango_js-primer", "rust-lang-ja_book-ja"]

TIMES = ["昨日", "今朝", "先週", "去年"]
PEOPLE = ["姉", "先生", "学生", "友達", "母", "医者"]
PLACES = ["駅", "公園", "学校", "図書館", "東京"]
ADJECTIVES = ["赤い", "古い", "新しい", "小さい"]
THINGS = ["傘", "本", "時計", "地図", "写真", "鞄"]
VERBS = ["買っ", "見つけ", "借り", "なくし", "選ん"]
#: The part of speech of a word with each relation, in KNP's columns and in UD's.
TAGS = {
    "case": ("助詞 9 格助詞 1 * 0 * 0", "ADP"),
    "acl": ("形容詞 3 * 0 イ形容詞アウオ段 18 基本形 2", "ADJ"),
    "root": ("動詞 2 * 0 母音動詞 1 基本連用形 8", "VERB"),
    "aux": ("助動詞 5 * 0 * 0 * 0", "AUX"),
    "punct": ("特殊 1 読点 2 * 0 * 0", "PUNCT"),
}
NOUN = ("名詞 6 普通名詞 1 * 0 * 0", "NOUN")


class Bunsetsu(NamedTuple):
    words: list  # (form, relation)
    head: int

    @property
    def text(self):
        return "".join(form for form, _ in self.words)


def sentence(draw):
    """Four modifiers of a verb. The last has two modifiers of its own."""
    comma = [("、", "punct")] if draw.random() < 0.5 else []
    subject = [(draw.choice(PEOPLE), "nsubj"), (draw.choice("はが"), "case")]
    verb = draw.choice(VERBS)
    past = "だ" if verb.endswith("ん") else "た"
    return [
        Bunsetsu([(draw.choice(TIMES), "obl"), *comma], 6),
        Bunsetsu(subject, 6),
        Bunsetsu([(draw.choice(PLACES), "obl"), ("で", "case")], 6),
        Bunsetsu([(draw.choice(PEOPLE), "nmod"), ("の", "case")], 5),
        Bunsetsu([(draw.choice(ADJECTIVES), "acl")], 5),
        Bunsetsu([(draw.choice(THINGS), "obj"), ("を", "case")], 6),
        Bunsetsu([(verb, "root"), (past, "aux"), ("。", "punct")], -1),
    ]


def spelt(bunsetsu):
    return "".join(each.text for each in bunsetsu)


def knp(bunsetsu, number):
    lines = [f"# S-ID:wiki{number // 2:08}-00-{number % 2 + 1:02}"]
    for words, head in bunsetsu:
        lines += [f"* {head}D", f"+ {head}D"]
        for form, relation in words:
            lines.append(f"{form} {form} {form} {TAGS.get(relation, NOUN)[0]} NIL")
    return "\n".join([*lines, "EOS", ""])


def conllu(bunsetsu, number):
    lines = [f"# sent_id = train-{number}", f"# text = {spelt(bunsetsu)}"]
    firsts = [1]
    for words, _ in bunsetsu:
        firsts.append(firsts[-1] + len(words))
    for (words, head), first in zip(bunsetsu, firsts, strict=False):
        for place, (form, relation) in enumerate(words):
            outward = firsts[head] if head >= 0 else 0
            parent, label = (first, "I") if place else (outward, "B")
            tag = TAGS.get(relation, NOUN)[1]
            misc = f"BunsetuBILabel={label}|SpaceAfter=No"
            columns = [first + place, form, form, tag, "_", "_", parent, relation]
            lines.append("\t".join(map(str, [*columns, "_", misc])))
    return "\n".join([*lines, "", ""])


def comma_row(draw):
    bunsetsu = sentence(draw)
    phrases = [*(each.text for each in bunsetsu[:3]), spelt(bunsetsu[3:6])]
    phrases = phrases[draw.randrange(3) :]
    return {
        "modifiers": [phrase.rstrip("、") for phrase in phrases],
        "head": bunsetsu[-1].text.rstrip("。"),
        "commas": [phrase.endswith("、") for phrase in phrases],
    }


def order_row(draw):
    row = comma_row(draw)
    return {"modifiers": row["modifiers"], "head": row["head"]}


def text_row(draw):
    time, subject, place, *thing, verb = sentence(draw)
    return {
        "text": spelt([time, subject, place, *thing, verb]),
        "scrambled": spelt([time, *thing, place, subject, verb]),
    }


def tree_row(draw):
    bunsetsu = sentence(draw)
    return {
        "bunsetsu": [each.text for each in bunsetsu],
        "heads": [each.head for each in bunsetsu],
        "conjuncts": [],
    }


def lines(draw, count):
    return "".join(spelt(sentence(draw)) + "\n" for _ in range(count))


def write_corpora(folder):
    draw = random.Random(0)
    for name, form in (("wikipedia.knp", knp), ("news.conllu", conllu)):
        text = "".join(form(sentence(draw), number) for number in range(40))
        write_text(folder / "gold" / f"{name}.xz", text)
    write_rows(folder / "gold/blogs.jsonl.xz", [order_row(draw) for _ in range(60)])
    for name in RAW:
        write_text(folder / "raw" / f"{name}.txt.xz", lines(draw, 6))
    for name in PARSED:
        rows = [order_row(draw) for _ in range(20)]
        write_rows(folder / "parsed" / f"{name}.jsonl.xz", rows)


def write_trees(folder):
    draw = random.Random(2)
    for name in RAW:
        for number in (0, HELD_BACK_FROM[name]):
            rows = [tree_row(draw) for _ in range(10)]
            write_rows(folder / f"{name}-{number:03}.jsonl", rows)


def write_bench(folder):
    draw = random.Random(1)
    makers = {
        "wikipedia": order_row,
        "news": order_row,
        "blogs": order_row,
        "mixed.text": text_row,
        "mixed.commas": comma_row,
    }
    for name, make in makers.items():
        write_rows(folder / f"{name}.jsonl", [make(draw) for _ in range(8)])
    for name in MANUALS:
        text = f"# 手引き\n\n{lines(draw, 3)}\n`make`を姉は実行した。\n"
        write_text(folder / "manuals" / f"{name}.md", text)
