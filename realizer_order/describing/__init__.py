"""Writes a title or a phrase for each row of a catalogue, and changes no other cell."""
