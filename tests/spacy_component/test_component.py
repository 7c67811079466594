import pickle
import subprocess
import sys

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin

from realizer_order import InputError, ModelError, RulesError, reorder

WRONG, RIGHT = "She bought a wooden old table.", "She bought an old wooden table."
CASES = [
    ("blank", {}, WRONG, RIGHT),
    ("english", {}, WRONG, RIGHT),
    ("japanese", {}, "テニスを太郎はした。", "太郎はテニスをした。"),
]
each_pipeline = pytest.mark.parametrize(
    ("name", "config", "wrong", "right"), CASES, ids=[case[0] for case in CASES]
)


@each_pipeline
def test_it_annotates_by_default(piped, name, config, wrong, right):
    doc = piped(name, **config)(wrong)
    (edit,) = doc._.modifier_edits
    assert (doc.text, doc._.reordered_text) == (wrong, right)
    released = ["start", "end", "before", "after", "confidence", "source"]
    assert list(edit) == [*released, "safe", "reason"]
    assert wrong[: edit["start"]] + edit["after"] + wrong[edit["end"] :] == right


@each_pipeline
def test_two_processes_keep_each_context(piped, name, config, wrong, right):
    nlp = piped(name, rewrite=True, **config)
    rows = [(text, {"row": row}) for row, text in enumerate([wrong, right, "", wrong])]
    results = list(nlp.pipe(rows, as_tuples=True, n_process=2, batch_size=1))
    assert [
        (doc.text, doc._.reordered_text, len(doc._.modifier_edits), context["row"])
        for doc, context in results
    ] == [
        (right, right, 1, 0),
        (right, right, 0, 1),
        ("", "", 0, 2),
        (right, right, 1, 3),
    ]


@each_pipeline
def test_docbin_keeps_the_annotations(piped, name, config, wrong, right):
    nlp = piped(name, rewrite=True, **config)
    doc = nlp(wrong)
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (copy,) = DocBin().from_bytes(data).get_docs(nlp.vocab)
    assert (copy.text, copy._.reordered_text) == (right, right)
    assert list(copy._.modifier_edits) == doc._.modifier_edits
    assert [token.head.i for token in copy] == [token.head.i for token in doc]


@pytest.mark.parametrize(
    ("config", "text", "expected"),
    [
        ({}, f'"{WRONG}"', f'"{WRONG}"'),
        ({"quotes": True}, f'"{WRONG}"', f'"{RIGHT}"'),
        ({"min_confidence": 1}, WRONG, WRONG),
        ({"verify": False}, WRONG, RIGHT),
        (
            {
                "rules": {
                    "pairs": [["material", "old"]],
                    "classes": {"material": ["wooden"]},
                }
            },
            RIGHT,
            WRONG,
        ),
    ],
)
def test_config_keys(piped, config, text, expected):
    assert piped("blank", **config)(text)._.reordered_text == expected


def test_the_chosen_backend_is_the_source(piped):
    (edit,) = piped("blank", backend="evidence", min_confidence=0.6)(
        WRONG
    )._.modifier_edits
    assert (edit["after"], edit["source"]) == ("an old wooden", "evidence")


def test_a_config_file_builds_it(tmp_path):
    (tmp_path / "rules.toml").write_text('first = ["wooden"]')
    (tmp_path / "config.cfg").write_text("""
[paths]
rules = null

[nlp]
lang = "en"
pipeline = ["modifier_order"]

[components]

[components.modifier_order]
factory = "modifier_order"
rules = ${paths.rules}
rewrite = true
""")
    config = spacy.util.load_config(
        tmp_path / "config.cfg", overrides={"paths.rules": str(tmp_path / "rules.toml")}
    )
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    nlp.initialize()
    assert nlp(RIGHT).text == WRONG


@pytest.mark.parametrize(
    ("config", "error", "cause"),
    [
        ({"backend": "oracle"}, InputError, "unknown backend"),
        ({"min_confidence": 95}, InputError, "from 0 to 1"),
        ({"rules": {"frist": []}}, RulesError, "frist"),
        ({"model": __file__}, ModelError, "damaged"),
    ],
)
def test_a_bad_config_is_refused_at_once(piped, config, error, cause):
    with pytest.raises(error, match=cause):
        piped("blank", **config)


@pytest.mark.parametrize(
    ("key", "error"), [("model", ModelError), ("rules", RulesError)]
)
def test_a_missing_file_is_an_error_on_first_use(piped, key, error):
    nlp = piped("blank", **{key: "gone.file"})
    for use in (nlp.to_bytes, lambda: nlp(WRONG)):
        with pytest.raises(error, match=r"gone\.file"):
            use()


def test_an_unknown_language_is_named():
    with pytest.raises(InputError, match="unknown language 'de'"):
        spacy.blank("de").add_pipe("modifier_order")


def test_it_can_be_pickled_as_spawned_workers_need(piped):
    assert pickle.loads(pickle.dumps(piped("blank", rewrite=True)))(WRONG).text == RIGHT


def test_the_entry_point_loads_no_plugin_and_sets_no_extension():
    program = """
import sys, spacy
assert spacy.blank("de").has_factory("modifier_order")
assert not spacy.tokens.Doc.has_extension("reordered_text")
print([name for name in sys.modules if name.startswith(("realizer_order_", "realizer_order.spacy."))])
"""
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert loaded == "['realizer_order.spacy.factory']\n"


def test_any_text_gives_what_reorder_gives(piped):
    nlp = piped("blank", rewrite=True)
    fragments = st.sampled_from(
        [
            WRONG,
            "Wooden old",
            " a ",
            "red, big",
            " table",
            " ",
            "\n",
            "\u00a0",
            "-",
            "'s",
        ]
    )

    @settings(derandomize=True, deadline=None, max_examples=200, database=None)
    @given(
        st.lists(fragments | st.just(WRONG) | st.text(max_size=5), max_size=10).map(
            "".join
        )
    )
    def check(text):
        doc = nlp(text)
        assert doc.text == doc._.reordered_text == reorder(text)

    check()
