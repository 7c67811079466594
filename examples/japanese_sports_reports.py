"""Japanese match reports from records.

Each field gives one phrase, and the library orders those that are present.
"""

from dataclasses import dataclass

from realizer_order import Orderer


@dataclass(frozen=True, kw_only=True)
class Match:
    home: str
    away: str
    goals: tuple[int, int]
    day: int | None = None
    ground: str | None = None
    scorer: str | None = None
    minute: int | None = None


MATCHES = [
    Match(
        home="青葉FC",
        away="港ユナイテッド",
        goals=(3, 1),
        day=12,
        ground="県立競技場",
        scorer="背番号9",
        minute=78,
    ),
    Match(home="若葉SC", away="北山クラブ", goals=(0, 2), day=13),
    Match(home="川辺FC", away="南町SC", goals=(1, 1), ground="市民公園"),
]


def report(orderer: Orderer, match: Match) -> str:
    winner, loser = (
        (match.home, match.away)
        if match.goals[0] >= match.goals[1]
        else (match.away, match.home)
    )
    high, low = sorted(match.goals, reverse=True)
    opponent, verb = (
        (f"{loser}と", "引き分けた") if high == low else (f"{loser}を", "破った")
    )
    phrases = [
        opponent,
        f"{high}対{low}で",
        match.ground and f"{match.ground}で",
        f"{winner}は",
        match.day and f"{match.day}日に",
    ]
    text = orderer.realize(filter(None, phrases), verb) + "。"
    if match.scorer:
        phrases = [
            "決勝点を",
            f"{match.scorer}が",
            match.minute and f"{match.minute}分に",
        ]
        text += orderer.realize(filter(None, phrases), "挙げた", context=text) + "。"
    return text


if __name__ == "__main__":
    japanese = Orderer("ja")
    for played in MATCHES:
        print(report(japanese, played))
