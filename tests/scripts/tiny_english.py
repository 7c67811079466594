"""Model-written English, in the layout of the real corpora and development sets."""

import random

from .tiny_files import write_rows, write_text

CORPORA = """
captions_coco captions_iiw captions_nlvr captions_visualgenome clinical_captions_roco
clinical_notes_mts factbook fiction_eltec fiction_litbank fiction_pulp_sf
fiction_standardebooks fiction_standardebooks2 game_cataclysm game_glitch
manuals_commands manuals_peps manuals_python manuals_rails manuals_rust medquad
news_onestop news_wikinews oanc_biomed oanc_government openstax_anatomy
openstax_anthropology openstax_biology openstax_business_2023 openstax_chemistry
openstax_economics openstax_marketing_2023 openstax_microbiology products_giftware
products_listings products_recalls products_webshop_requests recipes
wikipedia_descriptive wikipedia_descriptive2 wikipedia_general
""".split()  # noqa: SIM905
MANUALS = ["rails_rails", "rust-lang_book", "rust-lang_rfcs", "tldr-pages_tldr"]

#: The kinds are in their natural order.
VALUES = {
    "opinion": ["lovely", "beautiful", "strange", "nice", "useful"],
    "size": ["big", "small", "large", "little", "huge", "tiny"],
    "age": ["old", "new", "ancient", "modern"],
    "color": ["red", "blue", "green", "black", "white", "brown"],
    "origin": ["French", "Italian", "Chinese"],
    "material": ["wooden", "leather", "steel", "plastic", "cotton"],
}
NOUNS = {"leather", "steel", "plastic", "cotton"}
HEADS = ["table", "chair", "box", "bag", "lamp", "door", "boat", "coat", "desk", "cup"]
BRANDS = ["Acme", "Northway", "Bluepeak", "Oakline"]
FRAMES = [
    "She bought the {}.",
    "We found the {} in the garden.",
    "The {} is in the kitchen.",
    "He showed me his {} yesterday.",
    "They sold their {} to a neighbour.",
    "Nobody wanted the {} after the storm.",
]


def order_row(draw):
    places = sorted(draw.sample(range(len(VALUES)), draw.choice([2, 2, 2, 3])))
    modifiers = [draw.choice(list(VALUES.values())[place]) for place in places]
    kind = "mixed" if NOUNS.intersection(modifiers) else "adjectives"
    return {"modifiers": modifiers, "head": draw.choice(HEADS), "kind": kind}


def comma_row(draw):
    row = order_row(draw)
    commas = [word in VALUES["opinion"] for word in row["modifiers"]]
    return {"modifiers": row["modifiers"], "head": row["head"], "commas": commas}


def text_row(draw):
    row, frame = comma_row(draw), draw.choice(FRAMES)
    first, second, *others = row["modifiers"]
    gap = ", " if row["commas"][0] else " "
    rest = " ".join([*others, row["head"]])
    return {
        "text": frame.format(f"{first}{gap}{second} {rest}"),
        "scrambled": frame.format(f"{second}{gap}{first} {rest}"),
    }


def record_row(draw):
    attributes = {"brand": draw.choice(BRANDS)}
    for kind in ("size", "age", "color", "material"):
        if kind == "color" or draw.random() < 0.6:
            attributes[kind] = draw.choice(VALUES[kind]).title()
    return {"attributes": attributes, "head": draw.choice(HEADS).title()}


def title_row(draw):
    row = record_row(draw)
    count = f"{draw.randint(2, 48)} Count"
    title = " ".join([*row["attributes"].values(), row["head"]])
    attributes = row["attributes"] | {"net content": count}
    return {"title": f"{title}, {count}", "attributes": attributes}


def sides_row(draw):
    row = record_row(draw)
    attributes = row["attributes"] | {"net content": f"{draw.randint(2, 48)} Count"}
    return row | {"attributes": attributes, "before": len(attributes) - 1}


def document(draw, sentences=4):
    return "".join(text_row(draw)["text"] + "\n" for _ in range(sentences))


def write_corpora(folder):
    draw = random.Random(0)
    for name in CORPORA:
        documents = [document(draw) for _ in range(3)]
        if name.startswith("manuals"):
            documents.append("Call `open()` to read the small binary file.\n")
        write_text(folder / f"{name}.txt.xz", "\n".join(documents))
    write_rows(folder / "typed_titles.jsonl.xz", [title_row(draw) for _ in range(60)])
    write_rows(folder / "whole_titles.jsonl.xz", [sides_row(draw) for _ in range(30)])


def write_bench(folder):
    draw = random.Random(1)
    makers = {
        "web": order_row,
        "medical": order_row,
        "descriptions": order_row,
        "web.text": text_row,
        "web.commas": comma_row,
        "titles.records": record_row,
        "titles.sides": sides_row,
    }
    for name, make in makers.items():
        write_rows(folder / f"{name}.jsonl", [make(draw) for _ in range(12)])
    rows = [order_row(draw) for _ in range(12)]
    rows = [{"modifiers": row["modifiers"], "head": row["head"]} for row in rows]
    write_rows(folder / "attributes.jsonl", rows)
    for name in MANUALS:
        text = f"# Guide\n\n{document(draw)}\nRun `make` on the wooden old table.\n"
        write_text(folder / "manuals" / f"{name}.md", text)
