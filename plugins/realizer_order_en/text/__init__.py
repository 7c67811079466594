"""Mending English text: a learnt reader finds the modifiers that are out of place."""
