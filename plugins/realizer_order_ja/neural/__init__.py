"""The network that the `neural` backend adds to the log-linear model."""
