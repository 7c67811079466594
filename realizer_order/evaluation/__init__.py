"""Scores a backend and a model on the orders that a user's own text attests."""
