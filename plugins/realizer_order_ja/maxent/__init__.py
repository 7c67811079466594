"""The model of Uchimoto et al. 2000, "Word Order Acquisition from Corpora"."""
