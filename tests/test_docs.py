"""The manual's examples run, in reading order, in one folder."""

import re
import shlex
import shutil
import subprocess

import pytest

import rufes
from rufes.formats.ontology_file import read_ontology
from tests.samples import ROOT, SAMPLE

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"), key=lambda page: page.stem != "getting-started")]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_every_example_runs(tmp_path, monkeypatch, command):
    shutil.copytree(SAMPLE, tmp_path / "eval/sample")
    monkeypatch.chdir(tmp_path)
    demo = [line.removeprefix(".venv/bin/") for line in (ROOT / "scripts/demo.sh").read_text().splitlines()[-2:]]
    lines = [*demo, *(line for page in PAGES for block in blocks(page, "bash") for line in block.splitlines())]
    for line in lines:
        if line.startswith("rufes "):
            status, _, err = command(*shlex.split(line, comments=True)[1:])
            assert status == 0, (line, err)
        elif not line.startswith(("bash scripts/", "source ")):
            subprocess.run(["bash", "-c", line], check=True)
    for page in PAGES:
        exec("\n".join(blocks(page, "python")), {})


def test_the_yaml_examples_load(write):
    [rules], [types] = (blocks(ROOT / f"docs/{name}.md", "yaml") for name in ("rules", "formats"))
    assert len(rufes.load_rules(write("rules.yaml", rules)).names) == 5
    assert "PER.Chef" in read_ontology(write("types.yaml", types))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
