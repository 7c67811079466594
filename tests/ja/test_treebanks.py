import pytest

from realizer_order.plugin import Example, RecordError
from realizer_order_ja.language import Japanese
from realizer_order_ja.treebanks import conllu_trees, knp_trees

read_knp, read_conllu = (
    Japanese.treebank_readers[".knp"],
    Japanese.treebank_readers[".conllu"],
)


def knp(name, *bunsetsu):
    lines = [f"# S-ID:{name}"]
    for text, arc in bunsetsu:
        lines += [
            f"* {arc}",
            f"+ {arc}",
            f"{text} {text} {text} 名詞 6 普通名詞 1 * 0 * 0 NIL",
        ]
    return "\n".join([*lines, "EOS", ""])


def conllu(*words, labels=True):
    rows = (
        f"{at}\t{form}\t_\t_\t_\t_\t{head}\t{relation}\t_\t{f'BunsetuBILabel={label}' if labels else '_'}\n"
        for at, (form, head, relation, label) in enumerate(words, 1)
    )
    return "# sent_id = 1\n" + "".join(rows) + "\n"


KNP = knp("a-1", ("姉は、", "3D"), ("赤い", "2D"), ("傘を", "3D"), ("買った。", "-1D"))
WORDS = [
    ("姉", 8, "nsubj", "B"),
    ("は", 1, "case", "I"),
    ("、", 1, "punct", "I"),
    ("赤い", 6, "acl", "B"),
    ("雨", 6, "compound", "B"),
    ("傘", 8, "obj", "I"),
    ("を", 6, "case", "I"),
    ("買っ", 0, "root", "B"),
    ("た", 8, "aux", "I"),
    ("。", 8, "punct", "I"),
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_knp_gives_whole_subtrees_without_final_commas(newline):
    assert list(read_knp(KNP.replace("\n", newline))) == [
        Example(("姉は", "赤い傘を"), "買った", labels="CN")
    ]


def test_context_is_the_previous_sentence_of_the_same_document():
    text = KNP + KNP.replace("a-1", "a-2") + KNP.replace("a-1", "b-1")
    assert [example.context for example in read_knp(text)] == [
        None,
        "姉は、赤い傘を買った。",
        None,
    ]


def test_a_conjunct_of_a_modifier_is_a_modifier_too():
    text = knp(
        "a-1", ("太郎と", "1P"), ("花子が", "3D"), ("映画を", "3D"), ("見た", "-1D")
    )
    assert list(read_knp(text)) == [
        Example(("太郎と花子が", "映画を"), "見た", labels="NN"),
        Example(("太郎と", "花子が", "映画を"), "見た", labels="PDD"),
    ]


def test_a_conjunct_shares_the_earlier_modifiers_of_its_head():
    text = knp(
        "a-1",
        ("太郎は", "4D"),
        ("歌を", "2D"),
        ("歌い、", "4P"),
        ("絵を", "4D"),
        ("描いた", "-1D"),
    )
    assert list(read_knp(text)) == [
        Example(("太郎は", "歌を"), "歌い", labels="DD"),
        Example(("太郎は", "絵を"), "描いた", labels="NN"),
    ]


@pytest.mark.parametrize("arc", ["3D", "3P", "9D"])
def test_stray_heads_as_in_published_corpora_count_as_roots(arc):
    assert list(read_knp(KNP.replace("-1D", arc))) == list(read_knp(KNP))


@pytest.mark.parametrize("labels", [True, False])
def test_conllu_with_or_without_bunsetsu_labels(labels):
    assert list(read_conllu(conllu(*WORDS, labels=labels))) == [
        Example(("姉は", "赤い雨傘を"), "買った", labels="CN")
    ]


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("赤い 赤い 赤い 名詞 6 普通名詞 1 * 0 * 0 NIL", "赤い", 7),
        ("赤い 赤い 赤い 名詞 6 普通名詞 1 * 0 * 0 NIL", "赤い 赤い 赤い 名詞", 7),
        ("* 2D", "* 2X", 5),
        ("* 2D", "*", 5),
        ("EOS\n", "", 13),
    ],
)
def test_malformed_knp_names_the_line(old, new, line):
    with pytest.raises(RecordError) as raised:
        list(read_knp(KNP + KNP.replace(old, new)))
    assert raised.value.line == KNP.count("\n") + line


@pytest.mark.parametrize("marker", ["* ", "+ "])
def test_knp_without_a_level_of_structure_is_refused(marker):
    with pytest.raises(RecordError):
        list(
            read_knp(
                "".join(
                    line for line in KNP.splitlines(True) if not line.startswith(marker)
                )
            )
        )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\t6\tacl", "\t60\tacl"),
        ("\t6\tacl", "\tx\tacl"),
        ("\t6\tacl", "\t_\tacl"),
        ("4\t赤い\t", "赤い "),
        ("4\t赤", "9\t赤"),
    ],
)
def test_malformed_conllu_names_the_line(old, new):
    good = conllu(*WORDS)
    with pytest.raises(RecordError) as raised:
        list(read_conllu(good + good.replace(old, new)))
    assert raised.value.line == good.count("\n") + 5


OLDER_KNP = """\
# S-ID:a-1 KNP:96/10/27
* 0 3D
姉 あね * 名詞 普通名詞 * *
は は * 助詞 副助詞 * *
、 、 * 特殊 読点 * *
* 1 2D
赤い あかい 赤い 形容詞 * イ形容詞アウオ段 基本形
* 2 3D
傘 かさ * 名詞 普通名詞 * *
を を * 助詞 格助詞 * *
* 3 -1D
買った かった 買う 動詞 * 子音動詞ワ行 タ形
。 。 * 特殊 句点 * *
EOS
"""


@pytest.mark.parametrize("base_phrase", ["", "+ 0 1D\n"])
def test_the_kyoto_corpus_older_layout_gives_the_same_tree(base_phrase):
    older = OLDER_KNP.replace("D\n", f"D\n{base_phrase}")
    assert list(knp_trees(older)) == list(knp_trees(KNP))


def test_a_malformed_line_of_the_older_layout_is_named():
    with pytest.raises(RecordError) as raised:
        list(read_knp(OLDER_KNP.replace("* 1 2D", "* 1 2X")))
    assert raised.value.line == 6


@pytest.mark.parametrize("marks_spaces", [True, False])
def test_conllu_keeps_the_space_between_latin_words(marks_spaces):
    text = conllu(
        ("New", 2, "compound", "B"),
        ("York", 4, "obl", "I"),
        ("に", 2, "case", "I"),
        ("住む", 0, "root", "B"),
    )
    if marks_spaces:
        text = text.replace("Label=I", "Label=I|SpaceAfter=No")
    assert [tree.text for tree in conllu_trees(text)] == ["New Yorkに住む"]
