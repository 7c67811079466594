"""The text path: which bunsetsu may move, where commas go, and whether the result still
says the same."""
