"""The buckets of the histograms. Each is a column, so changing one takes a migration and `alaska rebuild_stats`."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Histogram:
    name: str
    floors: tuple[int, ...]
    open_end: str = "+"

    @property
    def columns(self) -> list[str]:
        return [f"{self.name}_{floor}" for floor in self.floors]

    def column_for(self, value: int) -> str:
        return f"{self.name}_{self.floors[bisect_right(self.floors, value) - 1]}"

    def one(self, value: int) -> tuple[int, ...]:
        """What the value adds to each column."""
        return self._ones[bisect_right(self.floors, value) - 1]

    @cached_property
    def _ones(self) -> list[tuple[int, ...]]:
        return [tuple(int(floor == chosen) for floor in self.floors) for chosen in self.floors]

    @cached_property
    def nothing(self) -> tuple[int, ...]:
        return (0,) * len(self.floors)

    @property
    def labels(self) -> list[str]:
        pairs = zip(self.floors, self.floors[1:], strict=False)
        return [*(f"{low}–{above - 1}" for low, above in pairs), f"{self.floors[-1]}{self.open_end}"]


MINUTES = Histogram("minutes", (0, 2, 4, 6, 8, 10, 15, 20, 30, 45))
MOVES = Histogram("moves", (0, 80, 90, 100, 110, 120, 140, 160, 200, 300))
TURNED = Histogram("turned", (0, 3, 6, 9, 12, 15, 18, 21), open_end="")
