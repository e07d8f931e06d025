import rufes
from tests.samples import row


def test_each_level_has_a_column_and_an_overlap_is_counted(tmp_path, write):
    rows = row("d:0-11", types="ORG;ORG.Court.LocalCourt;ORG.Charity") + row("d:5-11") + row("d:18-19", kind="PRO")
    assert rufes.export(write("a.tab", rows), tmp_path / "a.iob", ltf=write("d.txt", "Tarn Assizes sent us")) == 1
    assert (tmp_path / "a.iob").read_text().splitlines()[1:] == [
        "# document_id = d",
        "Tarn\tB-ORG\tB-Court\tB-LocalCourt\tB-NAM",
        "Assizes\tI-ORG\tI-Court\tI-LocalCourt\tI-NAM",
        "sent\tO\tO\tO\tO",
        "us\tB-PER\tO\tO\tB-PRO",
        "",
    ]
