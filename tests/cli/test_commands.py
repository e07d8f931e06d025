import json
import os
import subprocess
import sys

import pytest

from tests.samples import SAMPLE, row

GOLD, LTF = SAMPLE / "gold.tab", SAMPLE / "ltf"


def test_a_bad_file_is_named_the_rest_are_written_and_the_status_says_so(tmp_path, write, command, tiny_model):
    write("in/bad.ltf.xml", "<LCTL_TEXT>")
    write("in/good.txt", "The police said he left.")
    status, out, err = command("run", tmp_path / "in", "--model", tiny_model, "-o", tmp_path / "a.jsonl")
    assert (status, out, json.loads((tmp_path / "a.jsonl").read_text())["id"]) == (1, "", "good")
    assert "bad.ltf.xml: is not well-formed XML" in err


def test_rules_apply_inside_a_run_and_are_reported(tmp_path, write, command, tiny_model):
    rules = write("r.yaml", "format: 1\nrules: [{id: bees, match: {text: zzz}, add: {type: APP}}]")
    arguments = "--model", tiny_model, "--rules", rules, "--run-id", "ours", "-o", tmp_path / "a.tab"
    status, _, err = command("run", write("d.txt", ". zzz ."), *arguments)
    assert (status, (tmp_path / "a.tab").read_text()) == (0, "ours\td-m1\tzzz\td:2-4\tr2\tAPP\tNAM\t1.0\n")
    assert err.splitlines()[1].split() == ["bees", "1", "1"]


def test_with_no_encoder_and_no_network_one_line_says_so(tmp_path):
    environment = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    command = [sys.executable, "-m", "rufes", "run", LTF, "-o", tmp_path / "a.tab"]
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    [message] = result.stderr.splitlines()
    assert (result.returncode, "Connect to the network once" in message) == (1, True)


def test_score_prints_tables_and_writes_nists_json(tmp_path, write, command):
    half = write("half.tab", "".join(GOLD.read_text().splitlines(keepends=True)[::2]))
    options = "--by-kind", "--by-type", "--intervals", "--compare", GOLD, "--json", tmp_path / "results.json"
    status, out, _ = command("score", half, "--gold", GOLD, *options)
    assert (status, len(out.split("\n\n"))) == (0, 5)
    assert out.splitlines()[1].split()[:4] == ["strong_mention_match", "1.000", "0.501", "0.667"]
    assert json.loads((tmp_path / "results.json").read_text())["scores"][0]["strong_mention_match"] == 0.667


def test_validate_fails_on_errors_and_prints_no_control_character(write, command):
    assert command("validate", GOLD, "--ltf", LTF)[0] == 0
    status, out, _ = command("validate", write("a.tab", row("\x1b[2J:0-1")), "--ltf", LTF)
    assert (status, "\x1b" in out, "line 1: error" in out) == (1, False, True)


def test_an_error_line_holds_no_control_character(write, command):
    status, _, err = command("view", write("a.tab", row("\x1b[2J:0-1")), "--ltf", LTF, "-o", write("a.html", ""))
    assert (status, "\x1b" in err, len(err.splitlines())) == (1, False, 1)


def test_spans_from_a_table_are_typed(tmp_path, write, command, tiny_model):
    spans, text = write("spans.csv", "span\nd:4-9\n"), write("d.txt", "The police left.")
    assert (
        command("type", spans, "--ltf", text, "--model", tiny_model, "--ultrafine", "-o", tmp_path / "a.jsonl")[0] == 0
    )
    [entity] = json.loads((tmp_path / "a.jsonl").read_text())["entities"]
    assert (entity["name"], bool(entity["types"]), bool(entity["labels"])) == ("police", True, True)


@pytest.mark.parametrize("arguments", [["score", "--json"], ["feedback", "errors", "--ltf", LTF, "-o"]])
def test_gold_is_never_overwritten(write, command, arguments):
    gold = write("gold.tab", GOLD.read_bytes())
    status, _, err = command(*arguments, gold, GOLD, "--gold", gold)
    assert (status, "would be overwritten" in err, gold.read_bytes()) == (1, True, GOLD.read_bytes())
