"""Mending English text: finding the units of a noun phrase that are safe to move, and
the surface after."""
