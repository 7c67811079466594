"""What GiNZA keeps in `user_data` by token position."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc

# With what a token that is new gets. spaCy's own tokenizer writes sub_tokens, and GiNZA
# removes it only if it splits.
_BY_TOKEN = {
    "bunsetu_bi_labels": "I",
    "bunsetu_position_types": "CONT",
    "sub_tokens": None,
    "clause_heads": -1,
}


def remap(old: "Doc", new: "Doc", sources: Sequence[int]) -> None:
    """GiNZA's recogniser cannot simply run again: it has stripped the marks that it
    reads from the relations."""
    state = old.user_data
    places = {source: place for place, source in enumerate(sources) if source >= 0}
    for key, blank in _BY_TOKEN.items():
        if len(state.get(key, ())) == len(old):
            new.user_data[key] = [
                state[key][source] if source >= 0 else blank for source in sources
            ]
    if "clause_heads" in new.user_data:
        new.user_data["clause_heads"] = [
            places.get(head, -1) for head in new.user_data["clause_heads"]
        ]
    if "bunsetu_heads" in state:
        new.user_data["bunsetu_heads"] = tuple(
            sorted(places[at] for at in state["bunsetu_heads"] if at in places)
        )
    if "clauses" in state:
        clauses = (
            (places[head], sorted(places[at] for at in tokens if at in places))
            for head, tokens in state["clauses"].items()
            if head in places
        )
        new.user_data["clauses"] = dict(sorted(clauses))
