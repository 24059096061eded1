"""The pointer's grid: nine cells, each of which divides into nine."""

from typing import NamedTuple

_SIDE = 3


class Area(NamedTuple):
    """The part of the desktop that the grid covers, in shares of its width and height."""

    x: float = 0
    y: float = 0
    size: float = 1

    def cell(self, number: int) -> "Area":
        """Return a cell. They count 1 to 9 from the top left, as on a telephone."""
        row, column = divmod(number - 1, _SIDE)
        size = self.size / _SIDE
        return Area(self.x + column * size, self.y + row * size, size)

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.size / 2, self.y + self.size / 2
