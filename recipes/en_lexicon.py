"""Learn the text path's lexicon of terms and capitals.

usage: en_lexicon.py MODEL COUNTS...
"""

import sys
from collections import Counter
from pathlib import Path

from realizer_order.corpus.counts import read_counts
from realizer_order_en.text.lexicon import learn

if __name__ == "__main__":
    learn(sum((read_counts(Path(path), "en") for path in sys.argv[2:]), Counter())).to_model().save(sys.argv[1])
