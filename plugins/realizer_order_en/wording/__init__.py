"""From ordered modifiers to a finished phrase: its styles, commas and capitals."""
