"""What adapting to a domain gains on its held-back text, and what it costs on general
text.

usage: en_adaptation.py COUNTS HELD_COUNTS BASES [--backend NAME]

The first two folders are written by recipes/en_count.sh.
BASES/<backend>-without-<domain>.model is the model to adapt; if there is none, it is
learnt from scratch from the other domains.
"""

import argparse
import tempfile
from pathlib import Path

from realizer_order import evaluate, train


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("counts", "held", "bases"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--backend", default="ranker")
    args = parser.parse_args()
    args.bases.mkdir(exist_ok=True)
    print(
        "| Domain | Domain before | Domain after | General before | General after |\n|---|--:|--:|--:|--:|"
    )
    for domain in ("medical", "fiction"):
        own, base = (
            args.counts / f"en-{domain}.counts",
            args.bases / f"{args.backend}-without-{domain}.model",
        )
        if not base.exists():
            train(
                sorted({*args.counts.glob("en-*.counts")} - {own}),
                base,
                backend=args.backend,
                from_scratch=True,
            )
        with tempfile.TemporaryDirectory() as folder:
            adapted = Path(folder, "adapted.model")
            train(own, adapted, model=base)
            scores = [
                str(
                    evaluate(
                        args.held / f"en-{text}.counts", model=model
                    ).complete_agreement
                )
                for text in (domain, "general")
                for model in (base, adapted)
            ]
        print(f"| {domain} | {' | '.join(scores)} |", flush=True)


if __name__ == "__main__":
    main()
