import json
import random

import pytest

import rufes
from tests.samples import SAMPLE, SHARED, needs_shared, row

# Gold: {0, 2, 4} and {6}. System: {0, 2}, {4, 6} and a spurious {8}.
GOLD = [*(row(f"d:{n}-{n}", "g1", "PER;PER.Artist") for n in (0, 2, 4)), row("d:6-6", "g2", "ORG", "NOM")]
SYSTEM = [
    *(row(f"d:{n}-{n}", "s1", "PER") for n in (0, 2)),
    row("d:4-4", "s2", "ORG"),
    row("d:6-6", "s2", "ORG", "NOM"),
    row("d:8-8", "s3", "LOC", "PRO"),
]
WORKED_OUT = {
    "strong_mention_match:precis": 4 / 5,
    "strong_mention_match:recall": 1,
    "strong_typed_mention_match": 2 * 3 / 9,
    "mention_ceaf": 2 * (2 + 1) / 9,
    "typed_mention_ceaf": 2 * (2 + 1) / 9,
    "entity_ceaf": 2 * (4 / 5 + 2 / 3) / 5,
    "b_cubed:precis": (1 + 1 + 1 / 2 + 1 / 2) / 5,
    "b_cubed:recall": (2 / 3 + 2 / 3 + 1 / 3 + 1) / 4,
    "muc": 1 / 2,
    "pairwise:precis": 1 / 2,
    "pairwise:recall": 1 / 3,
    "MentionTypesMetricV1": (2 / 3 + 2 / 3 + 0 + 1) / 5,
    "MentionTypesMetricV2": (1 / 2 + 1 / 2 + 0 + 1) / 5,
    "ClusterTypesMetricV1": (2 / 3 + 1) / 3,
    "ClusterTypesMetricV3": (1 / 2 + 1) / 3,
    "NOM:mention_ceaf": 1,
    "PRO:strong_mention_match": 0,
    "NAM-PRO:strong_mention_match": 2 * 3 / 7,
}


@pytest.fixture
def score(write):
    def score(system=SYSTEM, gold=GOLD, **options):
        return rufes.score(write("system.tab", "".join(system)), write("gold.tab", "".join(gold)), **options)

    return score


def test_values_worked_out_on_paper(score):
    scores = score()
    assert {key: scores[key] for key in WORKED_OUT} == pytest.approx(WORKED_OUT)
    assert (len(scores.values), len(scores.results("run")["scores"][0]), scores.warnings) == (210, 221, [])


def test_v2_ranks_by_lines_and_v3_by_confidence(score):
    gold = [row(f"d:{n}-{n}", types="PER") for n in range(3)]
    system = [row("d:0-0", confidence="0.9"), *(row(f"d:{n}-{n}", types="ORG", confidence="0.2") for n in (1, 2))]
    scores = score(system, gold)
    assert (scores["ClusterTypesMetricV2"], scores["ClusterTypesMetricV3"]) == (0.5, 1)


@needs_shared
@pytest.mark.parametrize("case", ["nist/example", "scoring-cases/model-output", "scoring-cases/perturbed"])
def test_all_210_values_equal_nists(case):
    gold = SHARED / ("nist/example" if case.startswith("nist") else "finenews/dev") / "gold.tab"
    [expected] = json.loads((SHARED / case / "results.json").read_text())["scores"]
    for key, value in rufes.score(SHARED / case / "system.tab", gold).values.items():
        assert value == pytest.approx(expected[key], abs=0.501 * (1e-4 if "Types" in key else 1e-3)), key


def test_a_bom_crlf_and_blank_lines_change_nothing(score):
    assert score(["\ufeff", *(line.replace("\n", "\r\n\r\n") for line in SYSTEM)]).values == score().values


def test_an_empty_submission_scores_zero(score):
    assert set(score([]).values.values()) == {0}


def test_noisy_gold_is_accepted(score):
    gold = [row("d:0-0", "an entity", "PER;ORG;Odd.Type"), row("d:0-3", "an entity", "GPE", "NAM,NOM", "n/a")]
    assert score(gold=gold)["strong_mention_match:recall"] == 0.5


def test_scattered_rows_are_scored_whole_with_a_warning(score):
    lines = (SAMPLE / "gold.tab").read_text().splitlines(keepends=True)
    scores = score(random.Random(0).sample(lines, len(lines)), lines)
    assert scores["muc"] == 1
    assert "NIST's scorer would split its entities" in scores.warnings[0]


@pytest.mark.parametrize(
    ("extra", "warning"),
    [
        (row("d:9-9", types="PER.Artist"), "typed neleval measures count the mention as wrong"),
        (row("d:0-0", "s9"), "in another entity on line 1"),
        (row("other:0-0"), "other has no gold"),
    ],
)
def test_what_would_mislead_is_explained(score, extra, warning):
    [message] = score([*SYSTEM, extra]).warnings
    assert "line 6" in message
    assert warning in message


@pytest.mark.parametrize("bad", ["too\tfew\n", row("d:1-1", text="a\ttab"), row("d:5-2"), row("d:1-1", kind="NAME")])
def test_part_of_a_file_is_never_scored(score, bad):
    with pytest.raises(rufes.RufesError, match=r"system\.tab, line 2"):
        score([SYSTEM[0], bad, *SYSTEM[1:]])


def test_a_gold_span_in_two_entities_is_refused(score):
    with pytest.raises(rufes.InputError, match="line 5: a gold span is in two entities"):
        score(gold=[*GOLD, row("d:0-0", "g2")])


def test_documents_can_be_chosen_or_left_out(score):
    gold = [*GOLD, row("e:0-0")]
    assert score(gold=gold, only=["d"]).values == score(gold=gold, exclude=["e"]).values == score().values
    assert score([*SYSTEM, row("f:0-0")], gold_documents=True).values == score().values
    with pytest.raises(rufes.InputError, match="no document 'typo'"):
        score(only=["typo"])


def test_the_breakdown_by_type(score):
    types = score().types
    assert [entry for entry in types.scores() if entry.type == "ORG"] == [("ORG", 1, 2, 0.5, 1, 2 / 3)]
    assert types.confusions() == [("PER.Artist", "PER", 2), ("PER.Artist", "ORG", 1)]


def test_intervals_hold_the_score_and_a_paired_test_finds_a_real_gap(gold):
    worse = rufes.score([d.with_mentions(d.mentions[n // 2 + 1 :]) for n, d in enumerate(gold)], gold)
    low, high = worse.intervals()["mention_ceaf"]
    assert low < worse["mention_ceaf"] < high < 1
    gap = rufes.score(gold, gold).compare(worse)["mention_ceaf"]
    assert (gap.low, gap.high) == pytest.approx((1 - high, 1 - low))
    assert gap.p_value < 0.01
    assert worse.compare(worse)["muc"] == (0, 0, 0, 1)
