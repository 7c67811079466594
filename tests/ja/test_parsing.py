"""GiNZA, which reads text for training, and its state in a rewritten Doc."""

from spacy.tokens import Doc, DocBin

from realizer_order.plugin import Example
from realizer_order_ja.language import Japanese


def test_extraction_from_text_and_docs(ginza):
    text = "姉は赤い傘を買った。傘は駅で壊れた。"
    expected = [
        Example(("姉は", "赤い傘を"), "買った", labels="NN"),
        Example(("傘は", "駅で"), "壊れた", "姉は赤い傘を買った。", "NN"),
    ]
    assert list(Japanese().extract([text, text])) == expected * 2
    stored = (
        DocBin().from_bytes(DocBin(docs=[ginza(text)]).to_bytes()).get_docs(ginza.vocab)
    )
    assert (
        list(Japanese().extract_docs([*stored, ginza.make_doc(text)])) == expected * 2
    )


def test_ginzas_state_follows_the_tokens(ginza):
    old, expected = (
        ginza("雨だ。赤い傘を姉は買った。"),
        ginza("雨だ。姉は赤い傘を買った。"),
    )
    sources = [0, 1, 2, 6, 7, 3, 4, 5, 8, 9, 10]
    new = Doc(
        old.vocab,
        [old[source].text for source in sources],
        user_data=dict(old.user_data),
    )
    Japanese().remap(old, new, sources)
    assert new.user_data == expected.user_data
    assert new.user_data != old.user_data
