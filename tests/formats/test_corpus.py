import subprocess
import sys
import zipfile

import pytest

import rufes
from tests.samples import as_ltf

LTF = as_ltf(rufes.from_text("The ferry left."))


def pack(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def ids(inputs, **options):
    return [document.id for document in rufes.read(inputs, **options)]


def test_nested_folders_and_archives_are_read_in_order_of_id(tmp_path, write):
    write("z/deep/a.ltf.xml", LTF)
    write("c.TXT", "Plain.")
    write("._c.ltf.xml", b"\0\5\x16\7")
    pack(tmp_path / "more.ltf.zip", {"ltf/b.ltf.xml": LTF, "__MACOSX/ltf/._b.ltf.xml": b"\0"})
    assert ids(tmp_path) == ["a", "b", "c"]


def test_a_document_with_both_ltf_and_rsd_is_read_once(tmp_path, write):
    write("data/ltf/a.ltf.xml", LTF)
    write("data/rsd/a.rsd.txt", "The ferry left.")
    write("data/rsd/b.rsd.txt", "Only here.")
    assert ids([tmp_path / "data", tmp_path / "data/ltf"]) == ["a", "b"]


def test_two_inputs_with_one_id_are_refused(tmp_path, write):
    write("monday/a.txt", "One.")
    write("tuesday/a.txt", "Two.")
    with pytest.raises(rufes.InputError, match=r"tuesday.*document id a.*monday"):
        ids(tmp_path)


def test_other_files_are_named_not_passed_over_in_silence(tmp_path, write, caplog):
    write("a.txt", "One.")
    write("b.docx", "Two.")
    assert ids(tmp_path) == ["a"]
    assert "b.docx" in caplog.text


def test_a_bad_file_costs_no_other(tmp_path, write):
    write("a.ltf.xml", "<LCTL")
    write("b.ltf.zip", "not an archive")
    write("c.txt", b"\0\1\2")
    write("d:e.txt", "A colon would stop NIST's validator.")
    write("f.txt", "Fine.")
    errors = []
    assert ids(tmp_path, on_error=errors.append) == ["f"]
    assert len(errors) == 4
    documents = rufes.read(tmp_path)
    assert next(documents).id == "f"
    with pytest.raises(rufes.InputError):
        next(documents)


def _laughs(path):
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))
    path.write_text(f'<!DOCTYPE L [<!ENTITY e0 "ha">{entities}]><L><DOC><SEG>&e11;</SEG></DOC></L>')


def _sparse(path):
    with path.open("wb") as stream:
        stream.truncate(5_000_000_000)


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with setrlimit")
@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.ltf.xml", _sparse, "over the limit"),
        ("a.txt", _sparse, "over the limit"),
        ("a.ltf.xml", _laughs, "entit"),
        ("a.ltf.xml", lambda path: path.write_text("<P>" * 100_000), "depth"),
        ("a.ltf.xml", lambda path: path.write_text(LTF.replace('"0"', '"9000000000"')), "outside the limit"),
        ("a.ltf.zip", lambda path: pack(path, {"a.ltf.xml": b" " * 50_000_000}), "over the limit"),
        ("a.ltf.zip", lambda path: pack(path, {"inner.zip": b"PK"}), "inside an archive"),
    ],
)
def test_input_past_a_limit_is_refused_within_a_cap_on_memory_and_time(tmp_path, name, make, cause):
    make(tmp_path / name)
    script = (
        "import resource, sys, rufes; rufes.read;"
        "resource.setrlimit(resource.RLIMIT_DATA, (400_000_000,) * 2);"
        "resource.setrlimit(resource.RLIMIT_CPU, (10, 10));"
        "list(rufes.read(sys.argv[1], on_error=print))"
    )
    result = subprocess.run([sys.executable, "-c", script, tmp_path / name], capture_output=True, text=True, check=True)
    assert cause in result.stdout
    (tmp_path / name).unlink()
