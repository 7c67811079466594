import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from realizer_order import Orderer
from realizer_order.text.splicing import apply_edits

from .swapping import RIGHT, WRONG, Swapping, filled, swapper

HTML, MARKDOWN = "html", "markdown"
either = pytest.mark.parametrize("layout", [HTML, MARKDOWN])


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "template",
    [
        "# GOOD #\n\nGOOD\n===\n",
        "- GOOD\n  GOOD\n\n  1. GOOD\n\n\tGOOD\n",
        "```\nKEEP\n```\nGOOD\n\n    KEEP\n",
        "- item\n\n  ~~~py\n  KEEP\n  ~~~\n  GOOD",
        "GOOD\n\n```\nKEEP",
        "See `KEEP` and ``x ` KEEP``. GOOD",
        "See `x.\nKEEP`. GOOD",
        "A stray ` mark. GOOD",
        "![KEEP](file:///a.png) GOOD",
        "- " * 12 + "item\n\nGOOD",
        "[GOOD](<KEEP> 'KEEP') ![KEEP](x.png) GOOD",
        "[KEEP]\n\n[KEEP][]\n\n[GOOD][KEEP]\n\n[KEEP]: /url (KEEP)\n",
        "---\ntitle: KEEP\n---\nGOOD",
        "+++\ntitle = KEEP\n+++\nGOOD",
        "---\n\nGOOD\n\n---\n",
        "| GOOD | `KEEP` |\n|---|---|\n| `KEEP` | GOOD |\n| `x \\| KEEP` | KEEP |\n",
        "**GOOD** _GOOD_ ~~GOOD~~",
        "See <code>KEEP</code> and <span title='KEEP'>this</span>. GOOD <!-- KEEP -->",
        "<div title='KEEP'>\nGOOD\n</div>\n\n<pre>\nKEEP\n\nKEEP\n</pre>\n\nGOOD",
        "- <div>\n  GOOD\n  </div>\n",
        "Write `<code>` or \\<pre>. GOOD",
        "> KEEP\nKEEP\n\nGOOD",
        "$$\nKEEP\n$$\n\nGOOD",
        ":::{code-block} text\nKEEP\n\nKEEP\n:::\n\n:::{note}\nGOOD\n:::",
        "A null \0 here. GOOD",
        "\ufeff---\ntitle: KEEP\n---\nGOOD",
        "---\n\ntitle: KEEP\n---\nGOOD",
        "---\n\n# A remark\ntitle: KEEP\n...\nGOOD",
        "\n---\ntitle: KEEP\n---\nGOOD",
        "<details><summary>GOOD</summary>\n```\nKEEP\n\nKEEP\n```\nGOOD\n</details>",
        "<div>\n    ~~~\n    KEEP\n    ~~~\nSee `KEEP` here. GOOD\n</div>",
        "!!! note\n    ~~~\n    KEEP\n    ~~~\n\nGOOD",
        "GOOD\n     ```\n     KEEP\n\n     KEEP\n     ```\n\nGOOD",
        "```\necho $$\n```\n\nGOOD\n\n$$\nKEEP\n\n+ KEEP\n$$\n\nGOOD",
        "Run `echo $$` now. GOOD\n\n$$KEEP$$\n\nGOOD",
        "Price range: $$\n\nGOOD\n\nPrice range: $$",
        "Price range: $$\nGOOD\nPrice range: $$",
        "Price range: $$. GOOD Price range: $$$.",
        "So $$ a wooden old table $$ and $a wooden old table$ hold. GOOD",
        "So \\(KEEP\\) and \\[KEEP\\] hold. GOOD",
        "Write `{% highlight %}` or `{{`. GOOD Then `}}`.",
        "- [x] GOOD[^1]\n\n[^1]: GOOD",
        "It was the '90s. GOOD",
    ],
)
def test_markdown_changes_only_its_prose(mend, template, newline):
    template = template.replace("\n", newline)
    assert mend(MARKDOWN, filled(template, WRONG)) == filled(template, RIGHT)


@pytest.mark.parametrize(
    "template",
    [
        "<!DOCTYPE html>\r\n<title>GOOD</title>\r\n<p>GOOD<p>GOOD",
        """<img alt="KEEP" title='KEEP'><p class="x">GOOD</p>""",
        """<p title='5"' data-x="a > KEEP">GOOD</p>""",
        "<script>if (a < b) f(`</p>KEEP`)</script><style>/* KEEP */</style>GOOD",
        "<pre><code><b>KEEP</b></code>KEEP</pre><textarea>KEEP</textarea><p>GOOD",
        "<CODE>KEEP</CODE></code><p>GOOD",
        "<!-- KEEP --><![if KEEP]><![?]><?php KEEP ?><p>GOOD",
        "<p>GOOD <!-- KEEP",
        "<p>GOOD <a title='KEEP",
        "<p>GOOD <script>KEEP",
        "<p>Q&A &amp; &#x; &#" + "9" * 5000 + "; here. GOOD &",
        "<p>He said &ldquo;KEEP&rdquo; and <q>KEEP</q><blockquote><p>KEEP</blockquote>GOOD",
        "<td>GOOD</td><td>GOOD</td>",
        "<Title>See <code>KEEP</code> <!-- KEEP --></Title><p>GOOD",
        "<iframe><a title=KEEP>GOOD</a></iframe><noframes><pre>KEEP</pre></noframes>",
        "<?php $a->b(KEEP); ?><p>GOOD",
        "<p {% if a > b %}title=KEEP{% endif %}>GOOD",
        "<!--> GOOD <!-- -- > KEEP --!> GOOD",
        "<textarea><!--</textarea>GOOD",
        "<select><option>KEEP<option value=1>GOOD<option>KEEP</select>GOOD",
        "<datalist><option label=x>KEEP</option></datalist><p>GOOD",
    ],
)
def test_html_changes_only_its_prose(mend, template):
    assert mend(HTML, filled(template, WRONG)) == filled(template, RIGHT)


@either
@pytest.mark.parametrize(
    "placeholder",
    [
        "{{ f(KEEP) }}",
        "{{\nKEEP\n}}",
        "{% set x = KEEP %}",
        "{# KEEP #}",
        "<%= KEEP %>",
        "${KEEP}",
        "{KEEP}",
        "[[KEEP]]",
        "{# KEEP\n\nKEEP #}",
        "{% highlight ruby %}\nKEEP\n\n<code>KEEP\n{% endhighlight %}",
        "{{< highlight go >}}\nKEEP\n{{< /highlight >}}",
        "{%- trans count=n %}KEEP{% pluralize %}KEEP{% endtrans -%}",
        "{% blocktranslate %}KEEP{% endblocktranslate %}",
        '{% trans "KEEP" %}',
        '{% trans "fruit" %}KEEP{% endtrans %}',
        "{%-\n trans 'a %} b' n=n %}KEEP <b>{{ n }}</b>{% pluralize n %}KEEP{% endtrans %}",
        '{{ {"a": {"b": 1}} or KEEP }}',
        "{{ f({1: {2: {}}}, KEEP) }}",
        '{{ "}}" ~ KEEP }}',
        "{{ '{{' ~ 'it\\'s }}' ~ KEEP }}",
        '{% set end = "%}" ~ KEEP %}',
        "{{! don't say KEEP }}",
    ],
)
def test_placeholders_stay(mend, english, layout, placeholder):
    template = f"See {placeholder} here. GOOD"
    source, expected = filled(template, WRONG), filled(template, RIGHT)
    assert mend(layout, source, quotes=True) == expected
    assert "".join(english.stream(source, format=layout, quotes=True)) == expected


@either
def test_the_text_after_djangos_trans_is_prose(mend, layout):
    template = '{% trans "a" %} So. GOOD {% trans "b" %} KEEP {% endtrans %} So. GOOD'
    assert mend(layout, filled(template, WRONG)) == filled(template, RIGHT)


@either
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "She bought a <b>wooden old</b> table.",
            "She bought an <b>old wooden</b> table.",
        ),
        (
            'It is a <a href="/x">wooden old table</a>.',
            'It is an <a href="/x">old wooden table</a>.',
        ),
        (
            "She bought a wooden old <i>table</i>.",
            "She bought an old wooden <i>table</i>.",
        ),
        ("She bought a\nwooden old table.", "She bought an\nold wooden table."),
        (
            "{{ name }} bought a wooden old table.",
            "{{ name }} bought an old wooden table.",
        ),
        ("She bought a wooden old {{ item }}.", "She bought an old wooden {{ item }}."),
        (
            "{% if x %}A wooden old table.{% endif %}",
            "{% if x %}An old wooden table.{% endif %}",
        ),
        (
            "<b>It is</b><i>a wooden old table.</i>",
            "<b>It is</b><i>an old wooden table.</i>",
        ),
        ("We saw a red big caf&eacute;.", "We saw a big red caf&eacute;."),
        ("It is a&nbsp;wooden old table.", "It is an&nbsp;old wooden table."),
        ("It is a wooden\r\n  old table.", "It is an old\r\n  wooden table."),
    ],
)
def test_a_phrase_is_read_through_its_markup(mend, layout, source, expected):
    assert mend(layout, source) == expected


@pytest.mark.parametrize("marks", ["**{}**", "_{}_", "[{}](/url)"])
def test_the_article_before_markdown_emphasis_is_mended(mend, marks):
    source, expected = (
        f"It is a {marks.format('wooden old')} table.",
        f"It is an {marks.format('old wooden')} table.",
    )
    assert mend(MARKDOWN, source) == expected


@either
@pytest.mark.parametrize(
    "source",
    [
        "She bought a <b>wooden</b> old table.",
        "She bought a wooden <b>old table</b>.",
        "She bought a wooden&nbsp;old table.",
        "She bought a<br>wooden old table.",
        "She bought {{ article }} wooden old table.",
        "She bought {{ article }}\nwooden old table.",
        f'He said "Look.<br>\n{WRONG}<br>{WRONG}"',
        "She bought {% if x %}a{% else %}the{% endif %} wooden old table.",
        "She bought a wooden {size} old table.",
        "She bought a wooden %s old table.",
        "She bought a $wooden old table.",
        "See https://example.com/wooden old tables.",
    ],
)
def test_no_word_moves_across_markup_or_away_from_an_unknown_article(
    mend, layout, source
):
    assert mend(layout, source) == source


@pytest.mark.parametrize(
    "template",
    [
        "It is {a}[^1] {first} {second} table.",
        "It is {a}\\\n{first} {second} table.",
        "It is {a}  \n{first} {second} table.",
        "- It is {a} {first}\n  {second} table.",
        "1. > It is {a}\n   > {first}\n   > {second}\ntable.",
    ],
)
def test_a_sentence_runs_through_notes_and_line_ends(mend, template):
    source = template.format(a="a", first="wooden", second="old")
    expected = template.format(a="an", first="old", second="wooden")
    assert mend(MARKDOWN, source, quotes=True) == expected


@pytest.mark.parametrize("format", [MARKDOWN, "mdx", "rst", "json"])
@pytest.mark.parametrize(
    ("source", "moves"),
    [
        ("It is a wooden old* table.", False),
        ("It is a *wooden old table. It is cheap*.", False),
        ("*Yes.* It is a wooden old* table.", False),
        ("It is a wooden old table*.", True),
        ("It is a *wooden old* table*.", True),
        ("*wooden old tables sell. They are cheap.*", True),
    ],
)
def test_a_lone_star_stays_with_its_word(quick, format, source, moves):
    source = f'"{source}"' if format == "json" else source
    expected = source.replace("wooden old", "old wooden") if moves else source
    assert quick.reorder(source, format=format) == expected


def test_a_word_never_moves_to_where_it_would_open_a_list():
    class Numbers(Swapping):
        fault = re.compile(r"(1\)) (wooden)")

    orderer = swapper(Numbers())
    assert orderer.reorder("x 1) wooden", format=MARKDOWN) == "x wooden 1)"
    assert orderer.reorder("x 1)\nwooden", format=MARKDOWN) == "x 1)\nwooden"


@pytest.mark.parametrize("heading", ["## A {} table", "A *{}* table\n---"])
@pytest.mark.parametrize(
    "link",
    [
        "[Here](#a-wooden-old-table)",
        "[A wooden old table](#a-wooden-old-table)",
        "[Here](page.md#a-wooden-old-table-1)",
        '<a href="#A%20wooden%20old%20table">Here</a>',
        "[key]: #a_wooden_old_table",
        "[[#A wooden old table]]",
    ],
)
def test_a_heading_that_a_link_points_to_stays(mend, heading, link):
    heading = heading.format("wooden old")
    for template in (f"{heading}\n\nGOOD\n\n{link}", f"{link}\n\n{heading}\n\nGOOD"):
        assert mend(MARKDOWN, filled(template, WRONG)) == filled(template, RIGHT)


@pytest.mark.parametrize("rest", ["\n\n[Here](#a-table)", " {#oak}\n\n[Here](#oak)"])
def test_other_headings_are_mended(mend, rest):
    assert mend(MARKDOWN, f"# {WRONG}{rest}") == f"# {RIGHT}{rest}"


@pytest.mark.parametrize(
    ("phrase", "moves"),
    [
        ("[東京](/x)を", True),
        ("**東京**の`ls`を", True),
        ("`ls` を", True),
        ("<b>[東京](/x)</b>の\n駅を", True),
        ("%sを", True),
        ("{name}を", True),
    ],
)
def test_a_japanese_phrase_moves_with_the_markup_inside_it(quick, phrase, moves):
    source = f"今日{phrase}太郎は見た。"
    expected = f"今日太郎は{phrase}見た。" if moves else source
    assert quick.reorder(source, format=MARKDOWN) == expected


@pytest.mark.parametrize(
    "source", ["今日東**京を太郎**は見た。", "今日**[東京](/x)を太郎は見**た。"]
)
def test_markup_never_comes_to_cover_other_words(quick, source):
    inside = re.compile(r"\*\*(.*)\*\*")
    mended = quick.reorder(source, format=MARKDOWN)
    assert sorted(inside.search(mended)[1]) == sorted(inside.search(source)[1])


@pytest.mark.parametrize("format", ["text", MARKDOWN, HTML, "mdx", "rst"])
def test_protected_spans_are_offsets_in_the_source(quick, format):
    source = "A *wooden old* table. A wooden old box."
    edits = quick.edits(source, format=format, protected=[(4, 5)])
    assert [edit.start for edit in edits] == [24]


def test_quotes_edits_what_the_markup_quotes(mend):
    assert (
        mend(MARKDOWN, f"> {WRONG}\n> {WRONG}", quotes=True) == f"> {RIGHT}\n> {RIGHT}"
    )
    assert mend(HTML, f"<q>{WRONG}</q>", quotes=True) == f"<q>{RIGHT}</q>"


@either
def test_japanese_runs_through_tags_without_spaces(layout):
    source = "<b>テニスを太郎は</b>した。<code>テニスを太郎はした。</code>"
    edits = Orderer("ja").edits(source, format=layout, min_confidence=0.6)
    assert (
        apply_edits(source, edits)
        == "<b>太郎はテニスを</b>した。<code>テニスを太郎はした。</code>"
    )


FRAGMENTS = [" a ", "wooden old", " table", "\n\n", "\n|-|-|\n", *'\n\r\t *_`[]|>\\"#-']
FRAGMENTS += [
    "<b>",
    "</b>",
    "<p>",
    "<code>",
    "<!--",
    "-->",
    "<![",
    "&amp;",
    "&#",
    "{{",
    "}}",
    "![",
    "](x)",
    "```",
]


@either
@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(
    st.lists(
        st.sampled_from(FRAGMENTS) | st.just(WRONG) | st.text(max_size=4), max_size=14
    ).map("".join)
)
def test_any_source_keeps_its_characters_and_is_mended_once(mend, layout, source):
    mended = mend(layout, source)
    assert Counter(mended.lower().replace("n", "")) == Counter(
        source.lower().replace("n", "")
    )
    assert mend(layout, mended) == mended
