"""Faults that users of similar tools report, each tried on the model that ships."""

import pytest

import rufes
from rufes.model import DEFAULT_MODEL
from tests.samples import SAMPLE

FILLER = "Rain fell through the night and prices stayed flat for another week. "
STORY = "Senator Maria Keller visited Chicago on Monday. She said the city needed a new hospital."


def entity(document, text, nth=0):
    return [mention.entity for mention in document.mentions if mention.text == text][nth]


def test_a_fresh_install_finds_types_and_clusters(shipped):
    document = shipped(STORY)
    assert entity(document, "She") == entity(document, "Maria Keller") != entity(document, "Chicago")
    assert "PER.Politician.Legislator" in document.entities[0].types


def test_the_sample_scores_well(shipped, gold):
    scores = rufes.score(shipped.pipe(gold), gold)
    assert scores["strong_mention_match"] > 0.9
    assert scores["mention_ceaf"] > 0.8
    assert scores["ClusterTypesMetricV1"] > 0.7


def test_the_model_is_small_and_its_card_says_where_its_labels_came_from():
    assert sum(path.stat().st_size for path in DEFAULT_MODEL.iterdir()) < 30_000_000
    assert "model-labelled" in (DEFAULT_MODEL / "README.md").read_text()


@pytest.mark.parametrize("filler", [FILLER, FILLER.replace(".", " and")], ids=["sentences", "one sentence"])
def test_the_end_of_a_long_paragraph_is_read(shipped, filler):
    assert "Maria Keller" in [mention.text for mention in shipped(filler * 120 + STORY).mentions]


def test_two_people_stay_apart_across_windows_and_a_name_still_links(shipped):
    document = shipped(
        f"Judge Peter Hall gave his ruling. {FILLER * 60}\n"
        f"Farmer Tom Okafor sold his herd. {FILLER * 60}\nJudge Hall later retired from the bench."
    )
    assert entity(document, "Peter Hall") == entity(document, "his", 0) == entity(document, "Hall")
    assert entity(document, "Peter Hall") != entity(document, "Tom Okafor") == entity(document, "his", 1)


def test_a_distant_acronym_links_to_its_full_name(shipped):
    document = shipped(f"The Tarn Water Board raised its prices. {FILLER * 150}\nThe TWB declined to comment.")
    assert entity(document, "Tarn Water Board") == entity(document, "TWB")


@pytest.mark.parametrize("prefix", ["\u200b", "\ufeff", "👨‍👩‍👧 🎉\n", "Update\r\n\r\n", "Cafe\u0301\u00ad\n"])
def test_odd_characters_do_not_shift_later_offsets(shipped, prefix):
    spans = {mention.span for mention in shipped(prefix + STORY).mentions}
    assert {(len(prefix) + 8, len(prefix) + 20), (len(prefix) + 29, len(prefix) + 36)} <= spans


@pytest.mark.parametrize("text", ["", " \n", "\u200b", "...", "It rained all day.", '<post author="Maria Keller">'])
def test_a_text_with_no_mention_gives_none(shipped, text):
    assert shipped(text).entities == ()


def test_a_surname_in_a_headline_links_to_the_full_name(shipped):
    document = shipped(f"Keller calls for new hospital\n\n{STORY}")
    assert entity(document, "Keller") == entity(document, "Maria Keller")


def test_a_subsidiary_is_not_its_parent(shipped):
    document = shipped("Toyota said on Friday that its subsidiary, Toyota Financial Services, would cut 300 jobs.")
    assert entity(document, "Toyota") != entity(document, "Toyota Financial Services")


def test_results_do_not_depend_on_order_company_or_threads(shipped):
    documents = list(rufes.read(SAMPLE / "ltf"))[:4]
    alone = [shipped(document) for document in documents]
    assert list(rufes.load(runtime={"threads": 1}).pipe(documents[::-1])) == alone[::-1]


def test_a_new_subtype_is_predicted_from_its_name(write, shipped):
    pipeline = rufes.load(ontology=write("types.txt", "\n".join([*shipped.ontology.names, "PER.Professional.Chef"])))
    chef, lawyer = (pipeline(f"The {word} arrived late.").mentions[0].types for word in ("chef", "lawyer"))
    assert "PER.Professional.Chef" in chef
    assert "PER.Professional.Chef" not in lawyer


def test_a_new_subtype_is_not_handed_to_every_sibling(write, shipped):
    pipeline = rufes.load(ontology=write("types.txt", "\n".join([*shipped.ontology.names, "PER.Professional.Pilot"])))
    mentions = pipeline("The researchers thanked an accountant and a blacksmith.").mentions
    assert ["PER.Professional.Pilot" in mention.types for mention in mentions] == [False] * 3


def test_ultrafine_labels():
    assert "politician" in rufes.load(ultrafine={"enabled": True})(STORY).entities[0].labels
