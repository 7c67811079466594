"""Saves one of each kind of file with the installed code, and records its answers.

usage: saved.py FOLDER

Run on a release, it makes that release's folder of fixtures. The tests ask later code
the same questions about the same files.
"""

import json
import random
import shutil
import sys
from dataclasses import asdict
from functools import partial
from pathlib import Path

import spacy
from typer.testing import CliRunner

from realizer_order import Orderer, hookimpl, train
from realizer_order.cli import app
from realizer_order_data import FOLDER

BACKENDS = {"ranker": "en", "evidence": "en", "neural": "ja", "maxent": "ja"}
#: Each row is a class of modifiers, and the rows are in the order that is taught.
WORDS = {
    "en": [
        ["lovely", "strange", "useful", "dreadful"],
        ["big", "small", "very large", "Tiny"],
        ["old", "new", "ancient", "hand-made"],
        ["red", "dark blue", "green", "blorpish"],
        ["wooden", "steel", "cotton", "glass"],
    ],
    "ja": [
        ["昨日", "今朝", "三時に"],
        ["太郎は", "姉が", "背の高い先生が"],
        ["公園で", "駅前の店で", "東京から"],
        ["友達に", "弟と", "ゆっくり"],
        ["本を", "赤い傘を", "図書館で借りた地図を"],
    ],
}
HEADS = {"en": ["box", "tables", "car", None], "ja": ["送った", "見せました", None]}
CONTEXT = {"en": "We went to the market.", "ja": "姉は本を買った。"}
RULES = """\
format = 1
first = ["Acme"]
last = ["replacement"]
pairs = [["colour", "size", "organic"], ["fresh", "old"]]
keep = ["wooden new box"]

[classes]
size = ["small", "big"]
colour = ["red", "dark blue"]
"""
RULED = [
    ["big", "red"],
    ["organic", "dark blue"],
    ["RED", "acme", "small"],
    ["replacement", "old", "fresh"],
    ["wooden", "new"],
    ["new", "wooden"],
]
PATTERN_RULES = """\
format = 2
first = ["USB*", "5**"]
last = ["*proof*"]
pairs = [["colour", "brand", "size"]]

[classes]
size = ["*x*cm"]
"""
SIDE_RULES = """\
before = ["size"]
after = ["material_type"]
title_separator = " | "

[formats]
material_type = "in {}"
"""
#: The kinds are in the order that is taught.
VALUES = {
    "colour": ["red", "dark blue", "green"],
    "Brand": ["Acme", "Norda"],
    "material_type": ["oak", "steel", "waterproof canvas"],
    "size": ["large", "20x30cm", "USB-sized"],
}
TEXT = "She bought a big red box. We sell old fresh eggs."
REQUESTS = [
    '{"modifiers": ["wooden", "red", "big"], "head": "box", "id": 1}',
    '{"modifiers": ["red", "old", "big"], "pinned": [0], "id": {"row": [2]}}',
    '{"modifiers": ["red", "big"], "lang": "en", "context": "It was late."}',
    '{"modifiers": ["café"]}',
    '{"modifiers": []}',
    '{"modifiers": "red", "id": "bad"}',
    '{"modifiers": ["red"], "colour": 1}',
    "not JSON",
    "",
]


def groups(lang, count, seed):
    """(modifiers in the taught order, head)"""
    draw = random.Random(seed)
    for _ in range(count):
        classes = sorted(draw.sample(range(5), draw.choice([2, 2, 3, 4])))
        modifiers = [draw.choice(WORDS[lang][place]) for place in classes]
        yield modifiers, draw.choice(HEADS[lang])


def write_rows(path, rows):
    lines = [json.dumps({"modifiers": words, "head": head}) for words, head in rows]
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def records(count, seed):
    """(record in the taught order, head)"""
    draw = random.Random(seed)
    for _ in range(count):
        kinds = sorted(
            draw.sample(list(VALUES), draw.choice([2, 3, 4])), key=list(VALUES).index
        )
        yield (
            {kind: draw.choice(VALUES[kind]) for kind in kinds},
            draw.choice(["box", "lamp"]),
        )


def save_models(folder):
    rows = folder / "rows.jsonl"
    for backend, lang in BACKENDS.items():
        options = {"lang": lang, "backend": backend}
        base = folder / f"{backend}.model"
        write_rows(rows, groups(lang, 200, seed=0))
        train(rows, base, from_scratch=True, **options)
        habits = [(words[::-1], head) for words, head in groups(lang, 6, seed=1)]
        write_rows(rows, habits * 50)
        train(rows, folder / f"{backend}-adapted.model", model=base, **options)
    rows.unlink()


def save_house(folder):
    """What records and commas teach: a house's order of kinds, and its commas."""
    rows = folder / "rows.jsonl"
    lines = [{"attributes": record, "head": head} for record, head in records(60, 0)]
    rows.write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
    options = {"model": folder / "ranker.model", "counts": folder / "kinds.counts"}
    train(rows, folder / "house.model", **options)
    lines = [
        {
            "modifiers": words,
            "head": head,
            "commas": [at == 0 for at in range(len(words))],
        }
        for words, head in groups("ja", 200, seed=0)
    ]
    rows.write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
    train(rows, folder / "commas.model", lang="ja", model=folder / "maxent.model")
    rows.unlink()
    (folder / "patterns.toml").write_text(PATTERN_RULES, encoding="utf-8")


def save_sides(folder):
    """What titles teach, in English and in a language that has no plugin."""
    table = folder / "shop.csv"
    lines = ["colour,Brand,size,product,title"]
    for record, head in records(200, seed=0):
        if {"colour", "Brand", "size"} <= record.keys():
            colour, brand, size = record["colour"], record["Brand"], record["size"]
            title = f"{colour} {head} - {brand} - Fit {size}"
            lines.append(",".join([colour, brand, size, head, title]))
    table.write_text("\n".join(lines), encoding="utf-8")
    options = {"model": folder / "ranker.model", "counts": folder / "sides.counts"}
    train(table, folder / "titles.model", **options)
    train(table, folder / "universal.model", lang="it")
    table.unlink()
    (folder / "sides.toml").write_text(SIDE_RULES, encoding="utf-8")


def save(folder):
    folder.mkdir(parents=True, exist_ok=True)
    save_models(folder)
    save_house(folder)
    save_sides(folder)
    for lang in WORDS:
        rows = write_rows(folder / "rows.jsonl", groups(lang, 40, seed=2))
        train(rows, counts=folder / f"{lang}.counts", lang=lang)
        rows.unlink()
    (folder / "rules.toml").write_text(RULES, encoding="utf-8")

    # The pipeline must open without the files that it was made from.
    model = shutil.copy(folder / "evidence-adapted.model", "pipeline.model")
    rules = shutil.copy(folder / "rules.toml", "pipeline.toml")
    nlp = spacy.blank("en")
    config = {"model": model, "rules": rules, "rewrite": True}
    nlp.add_pipe("modifier_order", config=config)
    nlp.to_disk(folder / "pipeline")
    Path(model).unlink()
    Path(rules).unlink()


def model_answers(lang, name, count, folder):
    orderer, draw, answers = Orderer(lang, model=folder / name), random.Random(0), []
    for modifiers, head in groups(lang, count, seed=1):
        draw.shuffle(modifiers)
        context = draw.choice([None, CONTEXT[lang]])
        (best,) = orderer.rank(modifiers, head, k=1, context=context)
        answers.append([best.modifiers, head, round(best.probability, 5)])
    return answers


def record_answers(folder, model, rules=None):
    orderer = Orderer(model=folder / model, rules=rules and folder / rules)
    return [
        list(orderer.order(dict(sorted(record.items())), head))
        for record, head in records(FEW, seed=1)
    ]


def title_answers(folder):
    """The model keeps its sides: each value stands before the head."""
    orderer = Orderer(model=folder / "house.model")
    record = {"material_type": "oak", "size": "large", "Brand": "Acme", "colour": "red"}
    return [orderer.realize(record, head, style="title") for head in ("box", "lamp")]


def side_answers(folder, model, lang="en", rules=None):
    orderer = Orderer(lang, model=folder / model, rules=rules and folder / rules)
    return [orderer.realize(*each, style="title") for each in records(FEW, seed=1)]


def comma_answers(folder):
    orderer = Orderer("ja", model=folder / "commas.model")
    return [orderer.realize(*group, style="prose") for group in groups("ja", FEW, 1)]


def counts_answers(lang, name, folder):
    """What a count is depends on no model, so a saved one scores the same phrases."""
    model = folder / ("evidence.model" if lang == "en" else "maxent.model")
    path = folder / name
    return json.loads(
        command("evaluate", path, "--lang", lang, "--model", model, "--json")
    )


def rules_answers(folder):
    orderer = Orderer(model=folder / "evidence.model", rules=folder / "rules.toml")
    return [orderer.order(modifiers, "box") for modifiers in RULED]


def pipeline_answers(folder):
    doc = spacy.load(folder / "pipeline")(TEXT)
    return [doc.text, doc._.reordered_text, doc._.modifier_edits]


def hook_answers(folder):
    calls = []

    class Spy:
        @hookimpl
        def order_modifiers(self, modifiers, head, lang, context):
            calls.append(ascii((modifiers, head, lang, context)))
            return [1, 0] if head == "index" else None

        @hookimpl
        def order_constraints(self, modifiers, head, lang):
            calls.append(ascii((modifiers, head, lang)))
            return [(0, 1)]

    orderer = Orderer(model=folder / "evidence.model", plugins=[Spy()])
    taken = orderer.rank(["big", "red"], "index", k=1, context="Before.")[0]
    constrained = orderer.order(["red", "big"], "box")
    return [asdict(taken), constrained, sorted(set(calls))]


def command(*args, text=None):
    return (
        CliRunner().invoke(app, [*map(str, args)], text, catch_exceptions=False).stdout
    )


def json_lines_answers(folder):
    model, requests = folder / "evidence.model", "\n".join(REQUESTS) + "\n"
    output = command("order", "--jsonl", "--model", model, text=requests)
    answers = [json.loads(line) for line in output.splitlines()]
    # The wording of an error is no promise.
    return [a | {"error": bool(a["error"])} if "error" in a else a for a in answers]


def check_answers(folder):
    options = ["--model", folder / "evidence.model", "--rules", folder / "rules.toml"]
    return json.loads(command("check", "--json", *options, text=TEXT))


def questions():
    """Each is a function of a folder, and gives JSON data.

    For the names that start with "shipped", the folder is that of the release's models.
    """
    found = {
        "rules": rules_answers,
        "pipeline": pipeline_answers,
        "hooks": hook_answers,
        "order --jsonl": json_lines_answers,
        "check --json": check_answers,
        "kinds.counts": partial(counts_answers, "en", "kinds.counts"),
        "house.model": partial(record_answers, model="house.model"),
        "house titles": title_answers,
        "commas.model": comma_answers,
        "patterns.toml": partial(
            record_answers, model="evidence.model", rules="patterns.toml"
        ),
        "sides.counts": partial(counts_answers, "en", "sides.counts"),
        "titles.model": partial(side_answers, model="titles.model"),
        "universal.model": partial(side_answers, model="universal.model", lang="it"),
        "sides.toml": partial(side_answers, model="titles.model", rules="sides.toml"),
        "shipped kinds": partial(record_answers, model="en-ranker.model"),
    }
    for lang in WORDS:
        found[f"{lang}.counts"] = partial(counts_answers, lang, f"{lang}.counts")
    for backend, lang in BACKENDS.items():
        for name in (f"{backend}.model", f"{backend}-adapted.model"):
            found[name] = partial(model_answers, lang, name, FEW)
        name = f"{lang}-{backend}.model"
        found[f"shipped {name}"] = partial(model_answers, lang, name, MANY)
    return found


#: Groups that each small model is asked about, and each shipped one.
FEW, MANY = 25, 100

if __name__ == "__main__":
    target = Path(sys.argv[1])
    save(target)
    entries = [
        f"{json.dumps(name)}: "
        + json.dumps(
            ask(FOLDER if name.startswith("shipped") else target), ensure_ascii=False
        )
        for name, ask in questions().items()
    ]
    recorded = "{\n" + ",\n".join(entries) + "\n}\n"
    (target / "answers.json").write_text(recorded, encoding="utf-8")
