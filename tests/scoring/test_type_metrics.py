from collections import Counter

from hypothesis import given
from hypothesis import strategies as st
from munkres import Munkres

from rufes.formats.tab import parse_row
from rufes.scoring import type_metrics
from tests.samples import row

TYPES = ["PER", "PER;PER.Artist", "ORG", "PER;PER.Farmer"]


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=9))
def test_the_fast_pairing_scores_as_nists_solver_does(pairs):
    gold, system = (
        [parse_row(1, row(f"d:{n}-{n}", str(p[side]), TYPES[p[side]])) for n, p in enumerate(pairs)] for side in (0, 1)
    )
    gs, ss = (sorted({p[side] for p in pairs}) for side in (0, 1))
    overlap = Counter(pairs)
    most = max(overlap.values())
    if len(gs) >= len(ss):
        chosen = Munkres().compute([[most - overlap[g, s] for s in ss] for g in gs])
    else:
        chosen = [pair[::-1] for pair in Munkres().compute([[most - overlap[g, s] for g in gs] for s in ss])]
    sets = [[set(TYPES[e].split(";")) for e in (gs[i], ss[j])] for i, j in chosen if overlap[gs[i], ss[j]]]
    total, n_rows = type_metrics.count(system, gold)[6:8]
    assert abs(total - sum(2 * len(a & b) / (len(a) + len(b)) for a, b in sets)) < 1e-9
    assert n_rows == len(gs) + len(ss) - len(sets)
