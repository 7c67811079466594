"""Random texts, full of what a stream must remember or wait for."""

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
    *("&nbsp;", "&quot;", "https://example.com/a. ", "\\(", "\\)"),
]
KINDS = [FAULTS, PLAIN, QUOTES, SILENCE, BLOCKS, INLINE]
WEIGHTS = [30, 22, 5, 2, 22, 14]


def rich_text(random, length=30):
    kinds = random.choices(KINDS, WEIGHTS, k=random.randint(1, length))
    text = "".join(map(random.choice, kinds)).removeprefix("\n")
    return text.replace("\n", random.choice(["\n", "\n", "\r\n", "\r"]))


def cut(random, text):
    """The text in chunks of one size class, some of them empty."""
    largest = random.choice([1, 6, 12, 30, 30, 60])
    chunks = []
    while text:
        size = random.randint(0, largest)
        chunks.append(text[:size])
        text = text[size:]
    return chunks
