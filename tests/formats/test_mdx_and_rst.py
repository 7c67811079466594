import pytest
from docutils import nodes
from docutils.core import publish_doctree

from .swapping import RIGHT, WRONG, filled

newlines = pytest.mark.parametrize("newline", ["\n", "\r\n"])

MDX = [
    '<Tabs>\n<TabItem value="a">\n```js\nKEEP\n\nKEEP\n```\nGOOD\n</TabItem>\n</Tabs>',
    "<Title>\n\nGOOD See <code>KEEP</code>\n\n</Title>\n\n<iframe>\n\n<pre>KEEP</pre>\n\nGOOD",
    "<Note>See `KEEP` here. GOOD</Note>",
    "<Note>\n  See `KEEP` here. GOOD\n</Note>",
    "GOOD {/* KEEP\nKEEP */} GOOD",
    "{/* KEEP\n\n# KEEP } */}\n\nGOOD",
    "export const a = 1 // KEEP\n\nGOOD",
    "export const meta = {\n  // KEEP\n\n  /* KEEP */ a: `\n\nKEEP`,\n}\n\nGOOD",
    "import {\n  a, // KEEP\n} from 'x'\n\nGOOD",
    "<Steps>\n    <Step>\n        GOOD\n        ~~~\n        KEEP\n        ~~~\n        - GOOD\n    </Step>\n</Steps>",
    '<Card\n  title="KEEP"\n\n  body={<p>KEEP {a > b}</p>}\n>\n  GOOD\n</Card>',
    "<Card\n  a={1}\n>GOOD</Card>",
    "See <Link to={{ a: 'KEEP }' }}>this</Link> and <>that</>. GOOD",
    "{items.map((item) => (\n\n  <li>It's KEEP</li>\n))}\n\nGOOD",
    "<CodeBlock>\n\nKEEP\n\n</CodeBlock>\n\n<Code />\n\nGOOD",
    "---\ntitle: KEEP\n---\n\n# GOOD\n\n> KEEP\n\n| a |\n|---|\n| GOOD |",
    "GOOD\n\n<Card title='KEEP\n\nKEEP",
]

RST = [
    "GOOD Run this::\n\n    KEEP\n\n    KEEP\n\nGOOD",
    "::\n\n  KEEP\n\nGOOD",
    "Quoted::\n\n> KEEP\n> KEEP\n\nGOOD",
    "See ``KEEP``, `KEEP` and :code:`KEEP`. GOOD",
    "See ``x.\nKEEP``. GOOD",
    "See `KEEP <https://example.com>`_ and `KEEP`_. GOOD\n\n.. _KEEP: /url",
    ".. code:: python\n   :name: KEEP\n\n   KEEP\n\nGOOD",
    ".. math::\n\n   KEEP\n\n.. KEEP\n   KEEP\n\nGOOD",
    ".. note:: GOOD\n   GOOD\n\n   GOOD This::\n\n      KEEP\n\n   GOOD",
    ".. note::\n   :name: KEEP\n\n   GOOD",
    "See ``x `` KEEP`` here. GOOD",
    ".. figure:: a.png\n   :alt: KEEP\n\n   GOOD",
    "- GOOD\n  GOOD\n- This::\n\n    KEEP\n\n  GOOD\n\n1. GOOD\n2. GOOD",
    "- .. code::\n\n     KEEP\n\n  GOOD",
    ":Field: GOOD\n:Other: GOOD\n   GOOD",
    "term\n   GOOD\n\nGOOD\n\n   KEEP\n\n   KEEP\n\nGOOD",
    ">>> print(1)\nKEEP\n\nGOOD",
    f"KEEP\n{'=' * len(WRONG)}\n\nGOOD",
    f"{'#' * len(WRONG)}\nKEEP\n{'#' * len(WRONG)}\nGOOD\n\n----\n\nGOOD",
    f"+-{'-' * len(WRONG)}-+\n| KEEP |\n+-{'-' * len(WRONG)}-+\n\nGOOD",
    "=== ===\na   KEEP\n\nb   KEEP\n=== ===\n\nGOOD",
    "| GOOD\n| GOOD",
    "**GOOD** *GOOD* [1]_\n\n.. [1] GOOD",
    ".. |x| replace:: KEEP\n\nSee |x| here. GOOD",
]


@newlines
@pytest.mark.parametrize("template", MDX)
def test_mdx_changes_only_its_prose(mend, template, newline):
    template = template.replace("\n", newline)
    assert mend("mdx", filled(template, WRONG)) == filled(template, RIGHT)


@newlines
@pytest.mark.parametrize(
    "template",
    [*RST, ".. unknown:: KEEP\n\n   KEEP\n\n.. py:function:: KEEP\n\n   GOOD"],
)
def test_rst_changes_only_its_prose(mend, template, newline):
    template = template.replace("\n", newline)
    assert mend("rst", filled(template, WRONG)) == filled(template, RIGHT)


@pytest.mark.parametrize("template", RST)
def test_docutils_finds_the_edits_of_rst_in_prose_and_the_same_structure(
    mend, template
):
    source = filled(template, WRONG)
    before, after = (
        publish_doctree(text, settings_overrides={"report_level": 5})
        for text in (source, mend("rst", source))
    )
    assert [node.tagname for node in before.findall()] == [
        node.tagname for node in after.findall()
    ]
    edited = [node for node in after.findall(nodes.Text) if RIGHT in node]
    parents = {node.parent.tagname for node in edited}
    assert edited
    assert parents <= {"paragraph", "caption", "line", "strong", "emphasis"}


def test_a_sentence_of_rst_runs_through_wraps_and_emphasis(mend):
    source = "- It is a *wooden\n  old* table."
    assert mend("rst", source) == "- It is an *old\n  wooden* table."


def test_quotes_edits_a_block_quote_of_rst(mend):
    assert mend("rst", f"So:\n\n  {WRONG}", quotes=True) == f"So:\n\n  {RIGHT}"
