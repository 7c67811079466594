"""Treebanks with fields lost, doubled or replaced are read or refused, and never raise
anything else."""

import os
import random
import re
from contextlib import suppress

import pytest

from realizer_order import InputError, evaluate

ROUNDS = int(os.environ.get("STRESS_ROUNDS", "1"))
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


@pytest.mark.parametrize("lang, backend", [("ja", "maxent"), ("en", "ranker")])
@pytest.mark.parametrize(
    "suffix, sentence", [("knp", KNP), ("conllu", CONLLU)], ids=["knp", "conllu"]
)
def test_a_damaged_treebank_is_read_or_refused(
    tmp_path, lang, backend, suffix, sentence
):
    rng, path = random.Random(0), tmp_path / f"bank.{suffix}"
    for _ in range(30 * ROUNDS):
        path.write_bytes((sentence + damaged(sentence, rng)).encode())
        with suppress(InputError):
            evaluate([path], lang=lang, backend=backend)
