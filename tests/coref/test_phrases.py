import pytest

from rufes.coref.phrases import adopt_clusters, find_head
from tests.samples import clusters, marked


@pytest.mark.parametrize(
    ("phrase", "head"),
    [
        ("the new [mayor|a|PER] of [Tarn|b|GPE]", "mayor"),
        ("[Tarn's|b|GPE] [mayor|a|PER], who lost", "mayor"),
        ("[Mayor|a|PER] [Ada Quill|a|PER]", "Ada Quill"),
        ("the [Bank of Tarn's|a|ORG]", "Bank of Tarn's"),
        ("the [firm's|a|ORG] profit", None),
        ("the fall of [Tarn|b|GPE]", None),
        ("[Ann|a|PER] and [Bo|b|PER]", None),
    ],
)
def test_a_phrase_maps_to_the_mention_that_heads_it(phrase, head):
    document = marked(phrase)
    found = find_head(document, (0, len(document.text)))
    assert (None if found is None else document.mentions[found].text) == head


def test_overlapping_clusters_titles_and_repeated_names_are_joined():
    document = marked("[mayor|1|PER] [Ada|2|PER] met [Bo|3|PER]; [she|4|PER] and [her|5|PER] dog left [Bo|6|PER].")
    spans = [mention.span for mention in document.mentions]
    joined = adopt_clusters(document, [[(0, spans[1][1]), spans[3]], [spans[3], spans[4]]])
    assert clusters(joined) == [["mayor", "Ada", "she", "her"], ["Bo", "Bo"]]
