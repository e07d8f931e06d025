"""The Hungarian method, breaking ties as NIST's scorer does.

Its cluster scores depend on which of several best pairings `munkres` 1.1.4 happens to reach. This searches in the
same order, but holds each row's zeros as the bits of one integer, where that package loops over every cell.
"""

from itertools import chain

import numpy as np
from scipy.optimize import linear_sum_assignment

MOST_ROWS = 1000
"""Past this size scipy finds a pairing that is as good, though perhaps not NIST's."""


def cheapest_assignment(costs: np.ndarray) -> list[int]:
    """The column of each row, for a square matrix of whole numbers."""
    if len(costs) > MOST_ROWS:
        return list(linear_sum_assignment(costs)[1].tolist())
    solver = _Solver(costs)
    while len(solver.row_of) < len(costs):
        solver.augment()
    return sorted(solver.row_of, key=solver.row_of.__getitem__)


class _Solver:
    def __init__(self, costs: np.ndarray) -> None:
        self.costs = costs - costs.min(1, keepdims=True)
        self.zeros = self._find_zeros()
        self.row_of: dict[int, int] = {}
        self.column_of: dict[int, int] = {}
        self.free = (1 << len(costs)) - 1
        for row, zeros in enumerate(self.zeros):
            if open_zeros := zeros & self.free:
                self._pair(row, (open_zeros & -open_zeros).bit_length() - 1)

    def augment(self) -> None:
        """Pairs one more row, moving others along a path of zeros."""
        uncovered = self.free
        covered: dict[int, int] = {}  # Each covered row, with the zero that it would move to.
        row = column = 0
        while True:
            rows = chain(range(row, len(self.zeros)), range(row))
            found = next((r for r in rows if self.zeros[r] & uncovered and r not in covered), None)
            if found is None:
                self._make_zeros(list(covered), uncovered)
                row = column = 0
                continue
            row, zeros = found, self.zeros[found] & uncovered
            # The last zero in a circular sweep that starts at `column`.
            covered[row] = (zeros & (1 << column) - 1 or zeros).bit_length() - 1
            if row not in self.column_of:
                break
            column = self.column_of[row]
            uncovered |= 1 << column
        mover: int | None = row
        while mover is not None:
            displaced = self.row_of.get(covered[mover])
            self._pair(mover, covered[mover])
            mover = displaced

    def _pair(self, row: int, column: int) -> None:
        self.row_of[column], self.column_of[row] = row, column
        self.free &= ~(1 << column)

    def _make_zeros(self, covered_rows: list[int], uncovered: int) -> None:
        n = len(self.costs)
        packed = np.frombuffer(uncovered.to_bytes(n // 8 + 1, "little"), np.uint8)
        columns = np.flatnonzero(np.unpackbits(packed, bitorder="little"))
        least = np.delete(self.costs[:, columns], covered_rows, axis=0).min()
        self.costs[covered_rows] += least
        self.costs[:, columns] -= least
        self.zeros = self._find_zeros()

    def _find_zeros(self) -> list[int]:
        return [int.from_bytes(row, "little") for row in np.packbits(self.costs == 0, axis=1, bitorder="little")]
