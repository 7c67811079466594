import ginza
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.lang.en import English
from spacy.tokens import Doc, Span, SpanGroup, Token

from realizer_order import Edit
from realizer_order.spacy.rewriting import rewrite

TEXT = "Anna bought a wooden old table in New York. Red big trucks passed by."
MENDED = "Anna bought an old wooden table in New York. Big red trucks passed by."
SOURCES = [0, 1, 2, 4, 3, 5, 6, 7, 8, 9, 11, 10, 12, 13, 14, 15]
VOCAB = English().vocab


@pytest.fixture(autouse=True)
def note():
    for kind in (Doc, Span, Token):
        kind.set_extension("note", default=None)
    yield
    for kind in (Doc, Span, Token):
        kind.remove_extension("note")


def split_run(nlp, text):
    """The Doc as the component gets it, and the component."""
    return nlp(text, disable=["modifier_order"]), nlp.get_pipe("modifier_order")


def analysis(token):
    return (
        token.tag_,
        token.pos_,
        str(token.morph),
        token.lemma_,
        token.dep_,
        token.ent_type_,
    )


def test_tags_parse_entities_and_tensor_follow_their_tokens(piped):
    old, component = split_run(piped("english", rewrite=True), TEXT)
    new = component(old)
    assert (old.text, new.text) == (TEXT, MENDED)
    assert [analysis(token) for token in new] == [
        analysis(old[source]) for source in SOURCES
    ]
    assert [SOURCES[token.head.i] for token in new] == [
        old[source].head.i for source in SOURCES
    ]
    assert [sentence.start for sentence in new.sents] == [0, 10]
    assert "New York" in [entity.text for entity in new.ents]
    assert "an old wooden table" in [chunk.text for chunk in new.noun_chunks]
    assert np.array_equal(new.tensor, old.tensor[SOURCES])
    assert (new[2].norm_, new[10].norm_) == ("an", "big")


def test_spans_extensions_and_user_data_are_carried(piped):
    old, component = split_run(piped("blank", rewrite=True), TEXT)
    spans = [
        Span(old, 2, 6, "ITEM", kb_id="Q1", span_id="i"),
        old[3:4],
        old[4:6],
        old[7:7],
    ]
    old.spans["things"] = SpanGroup(
        old, name="named", attrs={"scores": [1, 2, 3, 4]}, spans=spans
    )
    old.ents = [Span(old, 4, 5, "AGE"), Span(old, 7, 9, "GPE", kb_id="Q60")]
    for token in old:
        token._.note = token.i
    old[7:9]._.note, old._.note = "city", {"links": [old[3], old[3:6]]}
    old.cats, old.user_data["id"], old.user_hooks["vector"] = {"sale": 0.5}, 7, len
    new = component(old)
    group = new.spans["things"]
    assert [span.text for span in group] == [
        "an old wooden table",
        "wooden",
        "old wooden table",
        "",
    ]
    assert (group.name, group.attrs) == ("named", {"scores": [1, 2, 3, 4]})
    assert (group[0].label_, group[0].kb_id_, group[0].id_) == ("ITEM", "Q1", "i")
    assert [(entity.text, entity.label_, entity.kb_id_) for entity in new.ents] == [
        ("old", "AGE", ""),
        ("New York", "GPE", "Q60"),
    ]
    assert [token._.note for token in new] == SOURCES
    assert (new[7:9]._.note, new._.note) == ("city", {"links": [new[4], new[3:6]]})
    assert (new.cats, new.user_data["id"], new.vector) == ({"sale": 0.5}, 7, len(new))
    assert old._.reordered_text is None


def test_no_annotation_is_invented_and_sentence_starts_stay_in_front(piped):
    old, component = split_run(piped("blank", rewrite=True), TEXT)
    assert not any(
        map(
            component(old).has_annotation,
            ["DEP", "TAG", "LEMMA", "ENT_IOB", "SENT_START"],
        )
    )
    for token in old:
        token.is_sent_start = token.i in (0, 10)
    assert [sentence[0].text for sentence in component(old).sents] == ["Anna", "Big"]


def test_a_merged_token_stays_one(piped):
    old, component = split_run(
        piped("blank", rewrite=True), "She bought a wooden old table."
    )
    with old.retokenize() as retokenizer:
        retokenizer.merge(old[2:6])
    assert [token.text for token in component(old)] == [
        "She",
        "bought",
        "an old wooden table",
        ".",
    ]


def test_ginza_reads_its_bunsetsu_from_the_new_doc(piped):
    old, component = split_run(
        piped("japanese", rewrite=True, min_confidence=0.6),
        "晴れた。テニスを太郎はした。",
    )
    new = component(old)
    assert [span.text for span in ginza.bunsetu_spans(new)] == [
        "晴れた。",
        "太郎は",
        "テニスを",
        "した。",
    ]
    assert [sentence.text for sentence in new.sents] == [
        "晴れた。",
        "太郎はテニスをした。",
    ]
    for read in (analysis, ginza.is_bunsetu_head, lambda token: token.head.text):
        assert {token.text: read(token) for token in new} == {
            token.text: read(token) for token in old
        }


def parsed():
    return Doc(
        VOCAB,
        words=["a", "red", ",", "very", "big", "box", "\n", "Go"],
        spaces=[True, False, True, True, True, False, False, False],
        heads=[5, 5, 5, 2, 5, 5, 5, 7],
        deps=["det", "amod", "punct", "advmod", "amod", "ROOT", "dep", "ROOT"],
        pos=["DET", "ADJ", "PUNCT", "ADV", "ADJ", "NOUN", "SPACE", "VERB"],
        ents=["O", "O", "O", "O", "B-X", "I-X", "O", "O"],
    )


def rewritten(old, start, end, pieces):
    """A piece is a range of the old text, or new text."""
    text = old.text
    after = "".join(
        piece if isinstance(piece, str) else text[piece.start : piece.stop]
        for piece in pieces
    )
    origins = [
        at
        for piece in pieces
        for at in ([-1] * len(piece) if isinstance(piece, str) else piece)
    ]
    edit = Edit(start, end, text[start:end], after, 1.0, "test", origins=tuple(origins))
    return rewrite(old, [edit])[0], text[:start] + after + text[end:]


def test_the_dependents_of_a_dropped_comma_go_to_its_head():
    new, _ = rewritten(parsed(), 2, 15, [range(7, 15), " ", range(2, 5)])
    assert [(token.text, token.head.text) for token in new[:5]] == [
        (word, "box") for word in ("a", "very", "big", "red", "box")
    ]


def test_an_entity_that_is_torn_apart_becomes_one_for_each_part():
    new, _ = rewritten(parsed(), 2, 15, [range(7, 15), range(5, 7), range(2, 5)])
    assert (new[:6].text, [entity.text for entity in new.ents]) == (
        "a very big, red box",
        ["big", "box"],
    )


def test_an_added_comma_is_annotated_and_an_added_letter_joins_its_word():
    new, _ = rewritten(parsed(), 0, 15, [range(1), "n", range(1, 15), ","])
    assert [token.text for token in new[:7]] == [
        "an",
        "red",
        ",",
        "very",
        "big",
        ",",
        "box",
    ]
    assert (new[5].pos_, new[5].dep_, new[5].head.text) == ("PUNCT", "punct", "big")
    assert [entity.text for entity in new.ents] == ["big, box"]


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.data())
def test_any_edit_gives_a_sound_doc_with_the_mended_text(data):
    old = parsed()
    old.spans["all"], old.tensor = (
        [old[index : index + 2] for index in range(7)],
        np.ones((8, 2), "f"),
    )
    cuts = sorted(data.draw(st.sets(st.integers(0, 19), min_size=2)))
    ranges = data.draw(st.permutations(list(map(range, cuts, cuts[1:]))))
    pieces = [
        data.draw(st.sampled_from([piece, piece, piece, ",", " ", "n", "、"]))
        for piece in ranges
    ]
    new, text = rewritten(old, cuts[0], cuts[-1], pieces)
    assert new.text == text == "".join(sentence.text_with_ws for sentence in new.sents)
    assert all(len(list(token.ancestors)) < len(new) for token in new)
    assert (len(new.tensor), len(new.spans["all"])) == (len(new), 7)
    assert Doc(new.vocab).from_bytes(new.to_bytes()).text == text
