import itertools

import numpy as np
import pytest
import torch

from rufes.tagging.network import TagHead


def legal(path):
    return all(tag == 0 or tag % 2 or before in (tag - 1, tag) for before, tag in zip((0, *path), path))


@pytest.mark.parametrize("seed", range(10))
def test_viterbi_finds_the_best_legal_path_of_each_sentence(seed):
    torch.manual_seed(seed)
    head = TagHead(4, ["A", "B"], crf=True)
    emissions = 3 * torch.randn(7, 5)
    moves, opening, closing = (
        w.tolist() for w in (head.crf.transitions, head.crf.start_transitions, head.crf.end_transitions)
    )

    def best(rows):
        def total(path):
            chain = opening[path[0]] + closing[path[-1]] + sum(moves[a][b] for a, b in zip(path, path[1:]))
            return chain + sum(row[tag] for row, tag in zip(rows, path))

        return max(filter(legal, itertools.product(range(5), repeat=len(rows))), key=total)

    decoded = head.decode(emissions, np.array([0, 0, 0, 0, 1, 1, 1]))
    assert tuple(decoded) == best(emissions[:4].tolist()) + best(emissions[4:].tolist())
