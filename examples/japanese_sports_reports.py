"""Japanese match reports from records.

Each sentence is a tree whose slots are written in any order. The library leaves out the
empty ones, orders every level and puts in the commas.
"""

from dataclasses import dataclass

from realizer_order import Orderer, Phrase


@dataclass(frozen=True, kw_only=True)
class Match:
    winner: str
    loser: str
    goals: tuple[int, int]
    day: int | None = None
    city: str | None = None
    ground: str | None = None
    scorer: str | None = None
    minute: int | None = None
    shots: int | None = None
    #: The winner's place in the table, before the match and after it.
    places: tuple[int, int] | None = None


MATCHES = [
    Match(
        winner="青葉FC",
        loser="港ユナイテッド",
        goals=(3, 1),
        day=12,
        city="仙台市",
        ground="県立競技場",
        scorer="背番号9",
        minute=78,
        shots=18,
        places=(5, 3),
    ),
    Match(winner="北山クラブ", loser="若葉SC", goals=(2, 0), day=13, shots=11),
    Match(winner="川辺FC", loser="南町SC", goals=(1, 0), ground="市民公園"),
]


def result(match: Match) -> Phrase:
    """Who beat whom, where and when."""
    city = {"city": match.city and f"{match.city}の"}
    slots = {
        "loser": f"{match.loser}に",
        "score": "{}対{}で".format(*match.goals),
        "ground": match.ground and Phrase(f"{match.ground}で", city),
        "winner": f"{match.winner}は",
        "day": match.day and f"{match.day}日",
    }
    return Phrase("勝った", slots)


def play(match: Match) -> Phrase | None:
    """The shots, and the goal that decided the match."""
    if not match.shots:
        return None
    shots = [f"{match.shots}本", "シュートを"]
    if not match.scorer:
        return Phrase("放った", shots)
    slots = {
        "goal": "決勝点を",
        "scorer": f"{match.scorer}が",
        "minute": match.minute and f"{match.minute}分に",
        "shots": Phrase("放って", shots),
    }
    return Phrase("挙げた", slots)


def standing(match: Match) -> Phrase | None:
    """How the winner moved in the table."""
    if not match.places:
        return None
    before, after = match.places
    reason = Phrase("伸ばしたため", ["勝ち点を", "この勝利で"])
    moves = [f"{after}位に", f"{before}位から", "順位を"]
    return Phrase("上げた", [*moves, f"{match.winner}は", reason])


def report(orderer: Orderer, match: Match) -> str:
    """Each sentence has the report so far as its context."""
    text = ""
    for tree in filter(None, [result(match), play(match), standing(match)]):
        text += orderer.realize(tree, style="prose", context=text) + "。"
    return text


if __name__ == "__main__":
    japanese = Orderer("ja")
    for played in MATCHES:
        print(report(japanese, played))
