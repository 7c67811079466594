"""What adapting to a domain gains on its held-back text, and what it costs on news.

The base is learnt from scratch from the news alone, so that it has seen none of the
other domains. A cell is complete agreement in %, with its 95% interval.
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.tables import Cell, print_table
from realizer_order import evaluate, train

BASE, DOMAINS = "news", ("medical", "fiction")
HEADER = ("Domain", "Domain before", "Domain after", "News before", "News after")


def rows(args: argparse.Namespace, work: Path) -> Iterator[list[Cell]]:
    """The models are written to `work`."""
    base, news = work / "base.model", args.counts / f"en-{BASE}.counts"
    train(news, base, backend=args.backend, from_scratch=True)
    for domain in DOMAINS:
        adapted = work / f"{domain}.model"
        train(args.counts / f"en-{domain}.counts", adapted, model=base)
        reports = [
            evaluate(args.held / f"en-{text}.counts", model=model)
            for text in (domain, BASE)
            for model in (base, adapted)
        ]
        yield [domain, *(str(report.complete_agreement) for report in reports)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", type=Path, help="the folder that en_count wrote")
    parser.add_argument("held", type=Path, help="the same of the held-back text")
    parser.add_argument("--backend", default="ranker")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        print_table("", HEADER, rows(args, Path(work)))


if __name__ == "__main__":
    main()
