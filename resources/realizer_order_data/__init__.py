"""The shipped models, their cards and the credits for the text that they were learnt
from."""

from pathlib import Path

FOLDER = Path(__file__).parent
