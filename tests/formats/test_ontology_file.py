import openpyxl
import pytest

import rufes
from rufes.formats.ontology_file import ontology_yaml, read_ontology
from tests.samples import ONTOLOGY, SHARED, needs_shared

NAMES = ("ORG", "PER", "PER.Artist", "PER.Artist.Potter")
FORMS = {
    "list.txt": "PER\nPER.Artist\nPER.Artist.Potter\nORG\n",
    "shuffled.txt": "\ufeff# ours\r\nPER.Artist.Potter \r\n\r\nORG\r\nPER.Artist\r\n",
    "types.yaml": "format: 1\ntypes:\n  PER.Artist:\n  PER.Artist.Potter: {phrases: potter}\n  ORG:\n",
    "levels.csv": "Type,Subtype,Sub-subtype\nPER,Artist,Potter\nORG,,\n",
    "merged.csv": "Our types;;\n;;\nLevel 1;Level 2;Level 3\nPER;;\n;Artist;\n;;Potter\nORG;n/a;n/a\n",
    "reordered.csv": "Subsubtype,Type,Subtype\nPotter,PER,Artist\n,ORG,\n",
    "bare.tsv": "PER\tArtist\tPotter\nORG\n",
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_ontology(write, name):
    ontology = read_ontology(write(name, FORMS[name]))
    assert ontology.names == NAMES
    assert ontology.phrases("PER.Artist.Potter") == ("potter",)
    assert ontology.phrases("PER.Artist") == ONTOLOGY.phrases("PER.Artist")


def test_a_workbook_gives_types_and_phrases(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for cells in (
        ["Type", "Subtype", "Subsubtype", "Phrases"],
        ["PER", "Artist", "Potter", "potter, ceramist"],
        ["ORG"],
    ):
        sheet.append(cells)
    book.save(tmp_path / "types.xlsx")
    ontology = read_ontology(tmp_path / "types.xlsx")
    assert (ontology.names, ontology.phrases(NAMES[-1])) == (NAMES, ("potter", "ceramist"))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "PER\nPER.Film star\n", "line 2: 'PER.Film star' is not a type name"),
        ("a.txt", "PER.Cook\nPER.cook.Baker\nPER.cook", "differ only in case"),
        ("a.txt", "\n", "holds no type"),
        ("a.yaml", "format: 2\ntypes: {}", "format version"),
        ("a.xlsx", "PER", "not a readable workbook"),
    ],
)
def test_a_bad_ontology_is_refused(write, name, content, cause):
    with pytest.raises(rufes.InputError, match=cause):
        read_ontology(write(name, content))


def test_the_built_in_types_are_described_and_survive_saving(write):
    assert len(ONTOLOGY) == 265
    assert all(entry.phrases and entry.definition for entry in ONTOLOGY)
    assert list(read_ontology(write("saved.yaml", ontology_yaml(ONTOLOGY)))) == list(ONTOLOGY)


@needs_shared
def test_the_built_in_names_are_nists():
    assert set(ONTOLOGY.names) == set((SHARED / "nist/ontology-2020.txt").read_text().split())
