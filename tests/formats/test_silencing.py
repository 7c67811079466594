import pytest

from .swapping import RIGHT, WRONG, filled

COMMENTS = [
    ("text", "[realizer-order: {}]"),
    ("markdown", "<!-- realizer-order: {} -->"),
    ("markdown", "[//]: # (realizer-order: {})"),
    ("html", "<!--realizer-order:{}-->"),
    ("html", "{{# realizer-order: {} #}}"),
    ("mdx", "{{/* realizer-order: {} */}}"),
    ("rst", ".. realizer-order: {}"),
]


def check(english, format, template):
    source, expected = filled(template, WRONG), filled(template, RIGHT)
    assert english.reorder(source, format=format) == expected
    chunks = (source[at : at + 7] for at in range(0, len(source), 7))
    assert "".join(english.stream(chunks, format=format)) == expected


@pytest.mark.parametrize(("format", "comment"), COMMENTS)
def test_a_comment_silences_a_region_or_the_next_line(english, format, comment):
    off, on, skip = map(comment.format, ["off", "on", "ignore-next-line"])
    blocks = ["GOOD", off, "KEEP KEEP", "KEEP", on, "GOOD", skip, "KEEP KEEP\nGOOD"]
    check(english, format, "\n\n".join([*blocks, off, "KEEP"]))


@pytest.mark.parametrize(
    ("format", "template"),
    [
        ("text", "GOOD # realizer-order: ignore-next-line\r\nKEEP\r\nGOOD"),
        (
            "markdown",
            "GOOD <!-- realizer-order: off -->KEEP <!-- realizer-order: on -->GOOD",
        ),
        ("markdown", "```\n<!-- realizer-order: off -->\n```\nGOOD"),
        ("markdown", "Write `<!-- realizer-order: off -->`. GOOD"),
        ("text", "See realizer-order: offline. GOOD"),
        ("json", '[\n// realizer-order: ignore-next-line\n"KEEP",\n"GOOD"]'),
        ("csv", "a,b\nrealizer-order: off KEEP,GOOD"),
        (
            "po",
            '# realizer-order: ignore-next-line\n#: a.py\nmsgid "a"\nmsgid_plural "b"\n'
            'msgstr[0] "KEEP"\nmsgstr[1] ""\n"KEEP"\n\nmsgid "c"\nmsgstr "GOOD"\n\n'
            '# realizer-order: off\nmsgid "d"\nmsgstr "KEEP"\n',
        ),
    ],
)
def test_where_a_comment_counts(english, format, template):
    check(english, format, template)


@pytest.mark.parametrize(
    "template",
    [
        "It was the '90s. GOOD The boys' room was near.",
        "It was the ‘90s. GOOD",
        "The class of '68 met. GOOD",
        "We got 'em all. GOOD He said 'Hello'.",
        "He said 'look. KEEP Do.' GOOD",
        "He read '12 men came. KEEP' GOOD",
        "He said 'Look. KEEP\r\rGOOD",
    ],
)
def test_an_apostrophe_opens_a_quotation_only_if_one_closes_it(english, template):
    check(english, "text", template)
