"""Tiny stand-ins for the French, Spanish, Portuguese and Italian files."""

from recipes import manifest

from .tiny_files import write_rows, write_text

#: A phrase of each language: an adjective, its noun, and another adjective.
PHRASES = {
    "fr": ("belle", "voiture", "rouge"),
    "es": ("buen", "coche", "rojo"),
    "pt": ("bom", "carro", "vermelho"),
    "it": ("bella", "casa", "rossa"),
}


def names(part):
    listed = (name for source in manifest.sources(part) for name in source["sha256"])
    return [name for name in listed if name[:2] in PHRASES]


def tree(lang):
    columns = [("ADJ", 2, "amod"), ("NOUN", 0, "root"), ("ADJ", 2, "amod")]
    words = enumerate(zip(PHRASES[lang], columns, strict=True), 1)
    lines = (f"{n}\t{form}\t_\t{tag}\t_\t_\t{head}\t{label}\t_\t_\n" for n, (form, (tag, head, label)) in words)  # fmt: skip
    return "".join(lines) + "\n"


def write_corpora(folder):
    for name in names("corpora"):
        line = " ".join(PHRASES[name[:2]]) + ".\n"
        write_text(folder / name, 3 * (tree(name[:2]) if ".conllu" in name else line))


def write_bench(folder):
    """The second row is one that no model should get."""
    for name in names("bench"):
        first, head, last = PHRASES[name[:2]]
        right = {"modifiers": [first, last], "head": head, "before": 1}
        write_rows(folder / name, [right, right | {"before": 2}])
