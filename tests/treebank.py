"""Writes the small treebanks that tests need."""


def conllu(sentence):
    """Each word is written form/tag/head/relation, with a + if no space follows."""
    lines = []
    for number, word in enumerate(sentence.split(), 1):
        form, tag, head, relation = word.rstrip("+").split("/")
        misc = "SpaceAfter=No" if word.endswith("+") else "_"
        columns = [number, form, "_", tag, "_", "_", head, relation, "_", misc]
        lines.append("\t".join(map(str, columns)))
    return "\n".join([*lines, "", ""])
