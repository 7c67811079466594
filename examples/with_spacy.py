"""The spaCy component mends a generator's finished text, and lists its edits."""

import spacy

nlp = spacy.blank("en")
nlp.add_pipe("modifier_order")

for doc in nlp.pipe(["She bought a wooden old table.", "It came in a big red box."]):
    print(
        doc._.reordered_text,
        [(edit["before"], edit["after"]) for edit in doc._.modifier_edits],
    )
