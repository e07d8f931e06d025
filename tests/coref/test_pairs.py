import pytest

from rufes.coref.pairs import N_FAR, N_NEAR, Candidates
from tests.samples import marked


def test_candidates_are_bounded_yet_reach_a_distant_name_or_acronym(tiny):
    filler = "".join(f"A [clerk{n}|c{n}|PER] left. " for n in range(500))
    document = marked(f"[Ada Quill|a|PER] of [Tarn Water Board|b|ORG]. {filler} [Quill|a|PER] quit [TWB|b|ORG].")
    layout = tiny.engine.splitter(document)
    antecedents = Candidates(layout, document.mentions, layout.locate(document.mentions)).antecedents
    assert antecedents.shape == (504, N_NEAR + N_FAR)
    assert 0 in antecedents[-2]
    assert 1 in antecedents[-1]
    assert all(row.max() < i for i, row in enumerate(antecedents))


@pytest.mark.parametrize(
    ("later", "expected"),
    [("TWB|b|ORG", 0), ("T.W.B.|b|ORG", 0), ("TWB|b|GPE", None), ("Twb|b|ORG", None), ("AQ|a|PER", None)],
)
def test_an_acronym_finds_its_full_name(tiny, later, expected):
    document = marked(f"[Tarn Water Board|b|ORG] hired [Ada Quill|a|PER]. Then [{later}] left.")
    layout = tiny.engine.splitter(document)
    assert Candidates(layout, document.mentions, layout.locate(document.mentions)).full_name(2) == expected
