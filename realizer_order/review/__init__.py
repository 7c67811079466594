"""Checking and mending files and folders, as the commands `check` and `fix` do."""

from realizer_order.review.findings import Finding, Review
from realizer_order.review.reviewer import Reviewer

__all__ = ["Finding", "Review", "Reviewer"]
