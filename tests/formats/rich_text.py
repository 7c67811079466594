"""Random texts, full of what a stream must remember or wait for."""

import csv
import io
import json

FAULTS = [
    "She bought a wooden old table. ",
    "It is a wooden\nold chair. ",
    "We sold a **wooden old** box! ",
    "A wooden old table",
    "今日テニスを太郎はした。",
    "今日[東京](u)の`x`を太郎は見た。",
]
PLAIN = ["Dr. Lee came. ", "Yes. ", "No.", "晴れた。", " ", "word ", "\n", "\n", "\n\n"]
QUOTES = [*"\"\"''“”‘’「」", "the '90s. ", "'tis ", "dogs' ", '5" ', "it's "]
SILENCE = [
    f"<!-- realizer-order: {command} -->"
    for command in ("off", "on", "on", "ignore-next-line")
]
BLOCKS = [
    *("\n" + mark for mark in ("- ", "1. ", "  - ", "> ", "> - ", "# ", "  ", "    ")),
    *(f"\n{line}\n" for line in ("```", "~~~", "  ```py", "$$", "---", "===", "<div>")),
    "\n\n  ",
    "\n\t",
    "\n| a | b |\n|---|---|\n| ",
    " | ",
    "\n--|--\n",
    "\n[key]: /url\n",
    "title: ",
]
INLINE = [
    *"``**_[]<>\\{}$",
    *("**", "~~", "](url)", "![", "[^1]", "[key]", "(#a-wooden-old-table)", "  \n"),
    *("<b>", "</b>", "<code>", "</code>", "<q>", "</q>", "<pre>", "</pre>", "<br>"),
    *("<!--", "-->", "{{", "}}", "{% if x %}", "{% trans %}", "{% endtrans %}", "$$"),
    *('{% trans "x" %}', "{% pluralize %}", '{{ "', "{{ {", "%}", "<?", "?>"),
    *("&nbsp;", "&quot;", "https://example.com/a. ", "\\(", "\\)"),
]
#: What only one format has, and its own way to write a silencing comment.
EXTRA = {
    "html": [
        "<p>",
        "</p>",
        "<li>",
        "<script>",
        "</script>",
        "<option>",
        "<a b='",
        "'>",
    ],
    "mdx": [
        *("\n<Step>\n", "\n</Step>\n", "<Note>", "\n    <A b={", "} />", "{/*", "*/}"),
        *("\n\nimport a from 'b'\n\n", "\n\nexport const a = {", "}\n\n"),
        *("{/* realizer-order: off */}", "{/* realizer-order: ignore-next-line */}"),
    ],
    "rst": [
        *("::\n\n", "\n\n.. note:: ", "\n\n.. code::\n\n  ", "\n\n>>> ", "\n\n", "``"),
        *("\n=== ===\n", "\n\n:a: ", "\n\n.. realizer-order: ignore-next-line\n\n"),
        *("\n\n.. realizer-order: off\n\n", "\n\n.. realizer-order: on\n\n"),
    ],
}
COMMANDS = ["off", "on", "on", "ignore-next-line", "ignore-next-line"]


def document(random, format, length=30):
    """A text in the format. A data file is well formed."""
    writers = {"json": _json, "jsonl": _jsonl, "csv": _csv, "tsv": _tsv, "po": _po}
    if format in writers:
        values = [_prose(random, 3) for _ in range(random.randint(1, length))]
        text = writers[format](random, values)
    else:
        text = _prose(random, length, EXTRA.get(format, BLOCKS))
    return text.replace("\n", random.choice(["\n", "\n", "\r\n", "\r"]))


def _prose(random, length, extra=BLOCKS):
    kinds = [FAULTS, PLAIN, QUOTES, SILENCE, BLOCKS, extra, INLINE]
    chosen = random.choices(
        kinds, [30, 22, 5, 2, 10, 14, 12], k=random.randint(1, length)
    )
    return "".join(map(random.choice, chosen)).removeprefix("\n")


def _comment(random, mark):
    command = random.choice(COMMANDS)
    return f"{mark} realizer-order: {command}\n" if random.random() < 0.1 else ""


def _nested(random, values):
    if len(values) == 1:
        return values[0]
    half = random.randrange(1, len(values))
    first, second = _nested(random, values[:half]), _nested(random, values[half:])
    return random.choice([[first, 1.5, second], {"a,": first, "[b": second}])


def _json(random, values):
    text = json.dumps(_nested(random, values), indent=random.choice([None, 1]))
    return "".join(_comment(random, "//") + line for line in text.splitlines(True))


def _jsonl(random, values):
    return "\n".join(json.dumps({"a": value}, ensure_ascii=False) for value in values)


def _csv(random, values):
    table = io.StringIO()
    writer = csv.writer(table, delimiter=random.choice(",;"), lineterminator="\n")
    writer.writerows([("id", "text"), *enumerate(values)])
    return random.choice(["", "\ufeff", "Report\n\n"]) + table.getvalue()


def _tsv(random, values):
    """With no quoting, so that a cell may open with a quote that never closes.

    None ends in a quote, which would be ambiguous.
    """
    cells = (random.choice(["", "", '"']) + " ".join(v.split()) for v in values)
    return "id\ttext\n" + "".join(f"1\t{cell}.\n" for cell in cells)


def _po(random, values):
    lines = []
    for value in values:
        string = json.dumps(value, ensure_ascii=False)
        lines += random.choice(
            [
                ['msgid "a"', f"msgstr {string}", ""],
                ['msgctxt ""', '"a"', 'msgid ""', 'msgstr ""', string],
                [
                    'msgid "a"',
                    'msgid_plural "b"',
                    'msgstr[0] ""',
                    f"msgstr[1] {string}",
                ],
            ]
        )
    return "".join(f"{_comment(random, '#')}{line}\n" for line in lines)


def cut(random, text):
    """The text in chunks of one size class, some of them empty."""
    largest = random.choice([1, 6, 12, 30, 30, 60])
    chunks = []
    while text:
        size = random.randint(0, largest)
        chunks.append(text[:size])
        text = text[size:]
    return chunks
