"""The singular of a noun."""

from collections.abc import Container

# A plural's ending, and the singular's. The likelier reading comes first: "bases" is
# "base" before it is "bas".
_ENDINGS = (("ies", "y"), ("s", ""), ("es", ""), ("ves", "f"))


def singulars(word: str) -> list[str]:
    """What a word in lower case may be the regular plural of, likeliest first."""
    if word[-1:] != "s" or len(word) <= 3 or word[-2] == "s":
        return []
    return [
        word.removesuffix(plural) + singular
        for plural, singular in _ENDINGS
        if word.endswith(plural)
    ]


def singular(word: str, known: Container[str]) -> str:
    """The likeliest singular that is known, or else the word itself."""
    for form in singulars(word):
        if form in known:
            return form
    return word
