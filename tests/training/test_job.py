import json

import pytest
import torch
from safetensors.torch import load_file

import rufes
from rufes.training.trainer import Trainer
from tests.samples import SAMPLE, TINY_TRAINING, row

DATA = {"ltf": SAMPLE / "ltf", "gold": SAMPLE / "gold.tab"}


@pytest.fixture
def config(write, tiny_encoder):
    def config(extra="", **changes):
        text = TINY_TRAINING.replace("ENCODER", str(tiny_encoder)).replace("n_epochs: 6", "n_epochs: 1")
        for old, new in changes.values():
            text = text.replace(old, new)
        return write("training.yaml", text + extra)

    return config


def test_a_trained_model_saves_loads_and_has_learnt(tiny, tiny_model, gold):
    scores = rufes.score(tiny.pipe(gold), gold)
    assert scores["strong_mention_match"] > 0.3
    assert json.loads((tiny_model / "config.json").read_text())["format"] == 1
    assert "12 documents with 759 mentions" in (tiny_model / "README.md").read_text()
    assert not tiny_model.with_name(f"{tiny_model.name}.checkpoint").exists()


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, tiny_config, tiny_model, monkeypatch):
    step, steps = Trainer._step, []

    def interrupted(self, number, at, n_steps):
        steps.append(at)
        if steps == list(range(18)):
            raise KeyboardInterrupt
        return step(self, number, at, n_steps)

    monkeypatch.setattr(Trainer, "_step", interrupted)
    with pytest.raises(KeyboardInterrupt):
        rufes.train(**DATA, output=tmp_path / "model", config=tiny_config)
    with pytest.raises(rufes.InputError, match="other data or settings"):
        rufes.train(**DATA, dev_ltf=DATA["ltf"], dev_gold=DATA["gold"], output=tmp_path / "model", config=tiny_config)
    rufes.train(**DATA, output=tmp_path / "model", config=tiny_config)
    assert steps[18] == 15
    for name in ("encoder.safetensors", "heads.safetensors"):
        torch.testing.assert_close(load_file(tmp_path / "model" / name), load_file(tiny_model / name))


def test_the_epoch_is_chosen_on_dev_and_ultrafine_data_is_used(tmp_path, write, config):
    line = {"left_context_token": ["Then"], "mention_span": "the vet", "right_context_token": ["left", "."]}
    ultrafine = write("ufet.jsonl", "".join(json.dumps(line | {"y_str": ["person", "vet"]}) + "\n" for _ in range(40)))
    rufes.train(
        **DATA,
        dev_ltf=DATA["ltf"],
        dev_gold=DATA["gold"],
        ultrafine=ultrafine,
        ultrafine_labels=write("labels.txt", "river\ncity\n"),
        output=tmp_path / "model",
        config=config(epochs=("n_epochs: 1", "n_epochs: 2"), extra="short_window_share: 0.5\n"),
    )
    card = (tmp_path / "model" / "README.md").read_text()
    assert "40 spans with ultrafine labels" in card
    assert "had the best mean score on 12 dev documents" in card
    *epochs, kept = (sum(map(float, line.split("|")[2:-1])) for line in card.splitlines() if "| 0." in line)
    assert kept > max(epochs)


def test_noisy_gold_is_used_and_counted(tmp_path, write, config, caplog):
    write("ltf/d.txt", "Mayor Ada Quill met the farmers of Brill.")
    rows = [
        row("d:6-14"),
        row("d:0-14", "e2"),
        row("d:24-28", "e3", "PER;PER.Grower"),
        row("d:35-39", "e4", "Place"),
        row("d:90-95", "e5"),
        row("gone:0-1"),
    ]
    rufes.train(ltf=tmp_path / "ltf", gold=write("gold.tab", "".join(rows)), output=tmp_path / "m", config=config())
    for problem in ("overlap another", "unknown type", "off token edges", "no type is in", "outside", "not found"):
        assert problem in caplog.text
    assert "1 documents with 2 mentions" in (tmp_path / "m" / "README.md").read_text()


def test_init_keeps_what_was_learnt_under_another_ontology(tmp_path, write, config, tiny, tiny_model, gold):
    write("types.txt", "\n".join([*tiny.ontology.names, "ANIMAL", "PER.Pirate"]))
    slow = config("ontology: types.txt\n", a=("0.02", "1e-9"), b=("0.01", "1e-9"))
    rufes.train(**DATA, output=tmp_path / "model", config=slow, init=tiny_model)
    pipeline = rufes.load(model=tmp_path / "model")
    assert "PER.Pirate" in pipeline.ontology
    assert rufes.score(pipeline.pipe(gold), tiny.pipe(gold))["strong_mention_match"] > 0.95


def test_full_fine_tuning_and_four_crfs_train(tmp_path, write, config):
    write("types.txt", "PER\nPER.Politician\nPER.Politician.Mayor\nORG\nGPE")
    changes = {"a": ("adapter_rank: 4", "adapter_rank: null"), "b": ("width: 32", "width: 32, residual: false")}
    changes["c"] = ("{n_layers: 1,", "{crf: [kind, level1, level2, level3], n_layers: 1,")
    rufes.train(**DATA, output=tmp_path / "model", config=config("ontology: types.txt\n", **changes))
    assert "tagger.heads.level3.crf.transitions" in load_file(tmp_path / "model" / "heads.safetensors")
    pipeline = rufes.load(model=tmp_path / "model", tagger={"mention_bias": 20})
    assert pipeline("The mayor spoke.").mentions


def test_a_used_folder_is_never_overwritten(tiny_model, tiny_config):
    with pytest.raises(rufes.InputError, match="is in the way"):
        rufes.train(**DATA, output=tiny_model, config=tiny_config)
