"""Seeded choices that are the same on every Python: only Random.random() promises its sequence."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    def __init__(self, seed: int | str) -> None:
        self.unit = Random(str(seed)).random

    def chance(self, probability: float) -> bool:
        return self.unit() < probability

    def below(self, count: int) -> int:
        return int(self.unit() * count)

    def between(self, least: int, most: int) -> int:
        return least + self.below(most - least + 1)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self.unit() * len(items))]

    def some(self, items: Sequence[Item], count: int) -> list[Item]:
        """`count` of the items, none of them twice."""
        places: dict[int, int] = {}  # a shuffle that writes down only what it moved
        chosen = []
        for first in range(count):
            other = self.between(first, len(items) - 1)
            chosen.append(items[places.get(other, other)])
            places[other] = places.get(first, first)
        return chosen
