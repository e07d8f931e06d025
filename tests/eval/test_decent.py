import json

import numpy as np
import pytest
import torch
import yaml

from eval.decent.__main__ import main
from eval.decent.network import Encoded, Head
from eval.decent.recipe import Recipe
from eval.decent.training import chance_of_meeting, draw_labels
from rufes.formats.settings_file import read_settings
from tests.samples import ROOT


def attend(queries, values):
    return (queries @ values.T / values.shape[1] ** 0.5).softmax(1) @ values


def test_the_head_equals_the_papers_equations():
    torch.manual_seed(0)
    head = Head(6, 8, 0.5, cross_attention=True).eval()
    sentences = Encoded(torch.randn(2, 5, 6), torch.arange(5) < torch.tensor([[5], [3]]))
    labels = Encoded(torch.randn(1, 2, 4, 6), torch.arange(4) < torch.tensor([[[2], [4]]]))
    logits = head(sentences, torch.tensor([3, 1]), labels)
    for i, marker in enumerate([3, 1]):
        for k in range(2):
            x, y = sentences.states[i][sentences.mask[i]], labels.states[0, k][labels.mask[0, k]]
            crossed = attend(x, y)
            parts = x[marker], attend(crossed[marker][None], crossed)[0], attend(y, x).mean(0), y.mean(0)
            torch.testing.assert_close(logits[i, k], head.output(head.hidden(torch.cat(parts)).relu())[0])


def test_the_correction_matches_how_often_wrong_labels_are_drawn():
    rng = np.random.default_rng(0)
    recipe = read_settings(ROOT / "eval/recipes/decent-cpu.yaml", Recipe).model_copy(update={"n_negatives": 3})
    gold = rng.random((500, 20)) < np.linspace(0, 0.2, 20)
    met, wrong = np.zeros(20), np.zeros(20)
    for _ in range(4000):
        batch = gold[rng.choice(500, recipe.batch_size)]
        [drawn] = draw_labels(batch, np.ones(20, dtype=bool), recipe, rng)
        met[drawn] += ~batch[0, drawn]
        wrong += ~batch[0]
    np.testing.assert_allclose(met / wrong, chance_of_meeting(gold, recipe), atol=0.03)


@pytest.mark.parametrize(
    ("changes", "encoder"),
    [
        ({}, {}),
        ({"shared_labels": True, "cross_attention": False, "unseen_negatives": False}, {}),
        (
            {"shared_labels": True, "frozen_labels": True, "pooled_mention": True},
            {"n_frozen_layers": 1, "adapter_rank": 8},
        ),
    ],
)
def test_the_recipe_learns_which_word_is_marked(tmp_path, write, tiny_encoder, capsys, changes, encoder):
    words = ["police", "court", "city"]
    lines = [
        {"left_context_token": words[:i], "mention_span": word, "right_context_token": words[i + 1 :], "y_str": [word]}
        for i, word in enumerate(words)
    ]
    for split in ("train", "dev", "test"):
        write(f"{split}.jsonl", "\n".join(map(json.dumps, lines)))
    write("types.txt", "\n".join([*words, "river"]))
    recipe = yaml.safe_load((ROOT / "eval/recipes/decent.yaml").read_text())
    recipe["encoder"] |= {"name": str(tiny_encoder), **encoder}
    recipe |= {"n_epochs": 100, "n_negatives": 3, "dropout": 0, "head_rate": 0.01, "encoder_rate": 0.003} | changes
    main(write("recipe.yaml", yaml.dump(recipe)), tmp_path, tmp_path / "run")
    assert "| all | 100.0 | 100.0 | 100.0 |" in capsys.readouterr().out
