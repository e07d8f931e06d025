import numpy as np
import pytest
from munkres import Munkres

from rufes.scoring.assignment import MOST_ROWS, cheapest_assignment


@pytest.mark.parametrize("seed", range(20))
def test_ties_are_broken_as_munkres_breaks_them(seed):
    rng = np.random.default_rng(seed)
    for n in rng.integers(1, 20, size=50):
        overlaps = rng.integers(1, 4, size=(n, n)) * (rng.random((n, n)) < rng.random())
        costs = overlaps.max() - overlaps
        costs[:, rng.integers(n) + 1 :] = 0
        assert list(enumerate(cheapest_assignment(costs))) == Munkres().compute(costs.tolist())


def test_a_very_large_matrix_is_solved_too():
    best = np.random.default_rng(0).permutation(MOST_ROWS + 1)
    assert cheapest_assignment(1 - np.eye(len(best), dtype=int)[best]) == best.tolist()
