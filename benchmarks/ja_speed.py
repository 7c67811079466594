"""The CPU time of a Japanese `order` call on three short phrases, beside that of
Sudachi alone on the same phrases.

usage: python benchmarks/ja_speed.py [GROUPS]
"""

import random
import sys
from collections.abc import Callable
from itertools import product
from time import process_time

from realizer_order import Orderer
from realizer_order_ja.morphology import words

TARGET_MS = 0.5
PEOPLE = ["太郎", "花子", "姉", "先生", "部長", "彼", "私", "学生", "医者", "友人"]
PLACES = ["公園", "駅前", "学校", "会社", "店", "図書館", "家", "病院", "庭", "空港"]
THINGS = ["本", "傘", "資料", "手紙", "写真", "地図", "薬", "花", "荷物", "切符"]
VERBS = [
    "見た",
    "探した",
    "買った",
    "選んだ",
    "なくした",
    "受け取った",
    "見つけた",
    "運んだ",
    "借りた",
    "拾った",
]


def main(size: int = 5000) -> None:
    shuffle = random.Random(0)
    groups = [
        (shuffle.sample([f"{person}は", f"{place}で", f"{thing}を"], 3), verb)
        for person, place, thing, verb in shuffle.sample(
            list(product(PEOPLE, PLACES, THINGS, VERBS)), size
        )
    ]

    def milliseconds(run: Callable[[], object]) -> float:
        start = process_time()
        run()
        return 1000 * (process_time() - start) / size

    orderers = [Orderer("ja", backend) for backend in ("neural", "maxent")]
    floor = milliseconds(
        lambda: [
            len(words(text))
            for modifiers, head in groups
            for text in (*modifiers, head)
        ]
    )
    print(
        f"Sudachi alone: {floor:.3f} ms a group; the target for order is {TARGET_MS} ms"
    )
    for orderer in orderers:
        single = milliseconds(
            lambda orderer=orderer: [orderer.order(*group) for group in groups]
        )
        batched = milliseconds(lambda orderer=orderer: orderer.order_many(groups))
        print(
            f"{orderer.backend}: order {single:.3f} ms ({single / floor:.1f} x Sudachi), order_many {batched:.3f} ms"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
