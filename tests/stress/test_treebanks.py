"""Treebanks with fields lost, doubled or replaced are read, or refused with a line."""

import random
import re

import pytest

from realizer_order import InputError, evaluate

from .noise import ROUNDS

KNP = "# S-ID:a-1\n{}EOS\n".format(
    "".join(
        f"* {arc}\n+ {arc}\n{text} {text} {text} 名詞 6 普通名詞 1 * 0 * 0 NIL\n"
        for text, arc in [
            ("太郎は", "3D"),
            ("赤い", "2D"),
            ("本を", "3D"),
            ("読んだ", "-1D"),
        ]
    )
)
CONLLU = "# sent_id = 1\n{}\n".format(
    "".join(
        f"{at}\t{form}\t_\t_\t_\t_\t{head}\t{relation}\t_\tBunsetuBILabel={label}\n"
        for at, (form, head, relation, label) in enumerate(
            map(
                str.split,
                [
                    "太郎 5 nsubj B",
                    "は 1 case I",
                    "本 5 obj B",
                    "を 3 case I",
                    "読む 0 root B",
                ],
            ),
            1,
        )
    )
)
ENGLISH_CONLLU = "# sent_id = 1\n{}\n".format(
    "".join(
        f"{at}\t{form}\t_\t_\t_\t_\t0\tdep\t_\t_\n"
        for at, form in enumerate(["It", "is", "a", "big", "red", "box", "."], 1)
    )
)
FIELDS = [
    *"0123D_*+#=|²٣ \u3000\u2028\r\t\n",
    "",
    "-1",
    "99",
    "1-2",
    "2-1",
    "1.1",
    "0D",
    "1P",
    "9D",
    "EOS",
    "9" * 50,
]


def damaged(text, rng):
    parts = re.split("([ \t\n])", text)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(parts))
        parts[at] = rng.choice([*FIELDS, parts[at] * 2])
    return "".join(parts)


@pytest.mark.parametrize(
    ("lang", "backend", "suffix", "sentence"),
    [
        ("ja", "maxent", "knp", KNP),
        ("ja", "maxent", "conllu", CONLLU),
        ("en", "evidence", "conllu", ENGLISH_CONLLU),
    ],
    ids=["ja-knp", "ja-conllu", "en-conllu"],
)
def test_a_damaged_treebank_is_read_or_refused(
    tmp_path, lang, backend, suffix, sentence
):
    rng, path = random.Random(0), tmp_path / f"bank.{suffix}"
    read = refused = 0
    for _ in range(30 * ROUNDS):
        path.write_bytes((sentence + damaged(sentence, rng)).encode())
        try:
            assert evaluate([path], lang=lang, backend=backend).phrases >= 1
            read += 1
        except InputError as error:
            # Only a parser knows the line, which must be in the damaged sentence.
            line = re.search(rf"bank\.{suffix}, line (\d+): ", str(error))
            assert line and int(line[1]) > sentence.count("\n"), error
            refused += 1
    assert read and refused


def test_english_has_no_reader_for_knp(tmp_path):
    (tmp_path / "bank.knp").write_text(KNP, encoding="utf-8")
    with pytest.raises(InputError, match="'en' has no reader for the format knp"):
        evaluate([tmp_path / "bank.knp"], backend="evidence")
