import csv
import io
import json
import random
from dataclasses import replace

import openpyxl
import pytest

import rufes
from tests.samples import ONTOLOGY, SAMPLE, marked


class Desk:
    """Documents, a submission and gold on disk, and the loop's three steps over them."""

    def __init__(self, folder, system, gold=(), ltf=None):
        self.ltf = ltf or folder / "text"
        self.system, self.gold, self.revised = (folder / f"{name}.tab" for name in ("system", "gold", "revised"))
        self.feedback, self.rules = folder / "feedback.tsv", folder / "rules.yaml"
        for document in () if ltf else system:
            self.ltf.mkdir(exist_ok=True)
            (self.ltf / f"{document.id}.txt").write_text(document.text)
        rufes.write(system, self.system)
        rufes.write(gold, self.gold)

    def errors(self, **options):
        return rufes.list_errors(self.system, self.feedback, ltf=self.ltf, gold=self.gold, **options)

    def rows(self):
        return list(csv.reader(io.StringIO(self.feedback.read_text("utf-8-sig")), delimiter="\t"))

    def learn(self, feedback=None):
        return rufes.learn(feedback or self.feedback, self.rules, ltf=self.ltf)

    def revise(self):
        self.learn()
        rufes.apply_rules(self.system, self.revised, rules=self.rules, ltf=self.ltf)
        return {document.id: document for document in rufes.read_submission(self.revised, self.ltf)}


@pytest.fixture
def desk(tmp_path):
    system = marked('[Ann|a|PER] Roe met [Bo|b|ORG] at [noon|c|LOC]. [She|b|PER] left Tarn for [=SUM("é")|d|ORG].')
    gold = marked('[Ann Roe|a|PER] met [Bo|b|PER] at noon. [She|a|PER] left [Tarn|c|GPE] for [=SUM("é")|d|APP].')
    return Desk(tmp_path, [system], [gold])


def test_errors_fall_into_the_five_classes(desk):
    counts = desk.errors()
    assert counts == {"wrong_type": 2, "extraneous": 1, "wrong_extent": 1, "missing": 1, "wrong_coreference": 1}
    assert "Ann Roe met [[Bo]] at noon" in desk.rows()[2][-1]
    assert sum(desk.errors(first=2).values()) == 2


def test_a_formula_stays_text_and_survives_the_round_trip(desk):
    desk.errors()
    assert desk.rows()[-1][2] == '\'=SUM("é")'
    assert desk.revise()["d"].mentions[-1].types == ("APP",)


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-16"), (None, None)])
def test_feedback_saved_again_by_a_spreadsheet_reads_the_same(desk, tmp_path, delimiter, encoding):
    desk.errors()
    rows = [[cell.removeprefix("'") for cell in row] for row in desk.rows()]
    path = tmp_path / ("again.csv" if delimiter else "again.xlsx")
    if delimiter:
        with path.open("w", encoding=encoding, newline="") as stream:
            csv.writer(stream, delimiter=delimiter).writerows([*rows, [""] * len(rows[0])])
    else:
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        for cell in book.active["C"]:
            cell.data_type = "s"
        book.save(path)
    assert desk.learn(path) == desk.learn()


def test_an_analyst_can_write_feedback_without_gold_or_offsets(desk):
    desk.feedback.write_text("Error,Span,Text,Correct types\nWrong type,d,Bo,PER.Farmer\nmissing,d,Tarn,GPE\n")
    types = {mention.text: mention.types for mention in desk.revise()["d"].mentions}
    assert (types["Bo"], types["Tarn"]) == (("PER", "PER.Farmer"), ("GPE",))


def test_an_unfilled_form_gives_no_rule(desk):
    rufes.list_errors(desk.system, desk.feedback, ltf=desk.ltf)
    assert (len(desk.rows()), desk.learn()) == (6, [])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("typo,d:0-2,Ann,PER", "Write one of wrong_type"),
        ("wrong_type,d:0-2,Ann,PER.Farmr", "Did you mean PER.Farmer"),
        ("wrong_type,d:0-2,Bo,PER", "the span holds 'Ann'"),
        ("wrong_type,x:0-2,Ann,PER", "no document 'x'"),
    ],
)
def test_bad_feedback_is_refused_before_anything_is_written(desk, line, message):
    desk.feedback.write_text(f"error,span,text,correct_types\n{line}\n")
    with pytest.raises(rufes.InputError, match=f"line 2: .*{message}"):
        desk.learn()
    assert not desk.rules.exists()


def damaged(document, rng):
    mentions = []
    for mention in document.mentions:
        other = rng.choice(document.mentions)
        changes = [{"types": other.types}, {"entity": other.entity}, {"end": mention.end - 1}, None, *[{}] * 8]
        if (change := rng.choice(changes)) is not None and change.get("end") != mention.start:
            mentions.append(replace(mention, **change))
    return document.with_mentions(mentions)


@pytest.mark.parametrize("seed", range(3))
def test_full_feedback_turns_any_submission_into_gold(tmp_path, gold, seed):
    rng = random.Random(seed)
    desk = Desk(tmp_path, [damaged(document, rng) for document in gold], gold, SAMPLE / "ltf")
    desk.errors()
    desk.revise()
    scores = rufes.score(desk.revised, desk.gold)
    assert min(scores["entity_ceaf"], scores["ClusterTypesMetricV1"], scores["MentionTypesMetricV1"]) > 0.99
    rufes.apply_rules(desk.revised, tmp_path / "twice.tab", rules=desk.rules, ltf=desk.ltf)
    assert (tmp_path / "twice.tab").read_bytes() == desk.revised.read_bytes()


def stories(words, types):
    return [marked(f"The [{word}|e1|{types}] was there.", f"d{n}") for n, word in enumerate(words)]


@pytest.mark.parametrize(
    ("words", "wrong", "right"),
    [
        (["trawler", "trawlers", "trawler"], "FAC", "VEH.Watercraft.Boat"),
        (["Kell Airport", "Kell Airport", "Tarn Airport"], "FAC", "FAC.TransportHub.Airport"),
        (["Norovirus", "Norovirus", "rotavirus"], "Pathogen", "Pathogen.Virus"),
    ],
)
def test_a_habit_is_mended_in_documents_that_had_no_feedback(tmp_path, words, wrong, right):
    desk = Desk(tmp_path, stories(words, wrong), stories(words, right)[:2])
    desk.errors()
    assert desk.revise()["d2"].mentions[0].types == ONTOLOGY.close([right])
    assert "2 correction(s) in 2 document(s)" in desk.rules.read_text()


def test_a_correction_with_evidence_against_it_stays_in_its_document(tmp_path):
    system = stories(["bank"] * 5, "ORG")
    desk = Desk(tmp_path, system, [*stories(["bank"] * 2, "LOC"), *system[2:4]])
    desk.errors()
    assert [document.mentions[0].types[0] for document in desk.revise().values()] == ["LOC"] * 2 + ["ORG"] * 3


def test_the_report_and_the_jsonl_say_what_each_rule_did(desk, tmp_path):
    desk.rules.write_text(
        "format: 1\nrules:\n- {id: no-times, match: {text: noon}, drop: true}\n- {match: {text: zebra}, drop: true}"
    )
    report = rufes.apply_rules(desk.system, tmp_path / "out.jsonl", rules=desk.rules, ltf=desk.ltf)
    assert report == [("no-times", 1, 1), ("rules.yaml#2", 0, 0)]
    assert json.loads((tmp_path / "out.jsonl").read_text())["dropped"][0]["rules"] == ["no-times: drop"]
