"""House rules: our brand comes first, size goes before colour, and a slogan stays as it
is."""

from pathlib import Path

from realizer_order import Orderer

orderer = Orderer(rules=Path(__file__).parent / "data/house.toml")
print(orderer.realize(["black", "14-inch", "Acme"], "laptop", determiner="a"))
print(orderer.realize(["red", "hot"], "deal"))
print(orderer.compute_order("black", "14-inch"))
