import numpy as np
import pytest
import torch

import rufes
from rufes.config import KeptUnits
from rufes.encoding.pruning import prune_layer
from rufes.model import HEADS, Model
from scripts.prune import graft
from scripts.prune.__main__ import main, widened
from scripts.prune.groups import merge_classes
from tests.samples import SAMPLE

WINDOW = [np.arange(5, 40)]


def prune(teacher, output, steps, init=None, groups=1):
    main(teacher, [SAMPLE / "ltf"], output, keep=0.6, init=init, groups=groups, rank=8, steps=steps, rate=3e-3)
    return output


@pytest.fixture(scope="module")
def pruned(tmp_path_factory, tiny_model):
    return prune(tiny_model, tmp_path_factory.mktemp("pruned"), 40)


@pytest.fixture(scope="module")
def grouped(tmp_path_factory, tiny_model, pruned):
    return prune(tiny_model, tmp_path_factory.mktemp("grouped"), 20, init=pruned, groups=3)


def states(model, document, precision="fp32"):
    return rufes.load(model=model, runtime={"device": "cpu", "precision": precision}).encode(document).states


@torch.no_grad()
def test_pruning_equals_silencing_the_other_units(tiny_model):
    cut, silenced = (Model.open(tiny_model).encoder().eval() for _ in range(2))
    whole = cut(WINDOW)
    prune_layer(cut.layers[1], KeptUnits(heads="2", neurons="ff0"))
    silenced.merge_adapters()
    silenced.layers[1].attention.output.dense.weight[:, :16] = 0
    silenced.layers[1].output.dense.weight[:, [*range(4), *range(12, 64)]] = 0
    torch.testing.assert_close(cut(WINDOW), silenced(WINDOW), atol=1e-4, rtol=0)
    assert not torch.allclose(cut(WINDOW)[0], whole[0], atol=1e-2)


def test_the_student_starts_as_its_teacher(tiny_model):
    teacher = Model.open(tiny_model).encoder().eval()
    torch.testing.assert_close(widened(teacher, 8).eval()(WINDOW), teacher(WINDOW))


def test_a_pruned_model_is_smaller_and_runs_in_int8(pruned, gold):
    assert [int(layer.heads, 16).bit_count() for layer in Model.open(pruned).config.encoder.kept] == [1, 1]
    assert torch.cosine_similarity(states(pruned, gold[0]), states(pruned, gold[0], "int8")).mean() > 0.97


def test_more_imitation_brings_it_closer_to_its_teacher(tmp_path, tiny_model, pruned, gold):
    healed = prune(tiny_model, tmp_path / "healed", 100, init=pruned)
    before, after = (
        (states(model, gold[0]) - states(tiny_model, gold[0])).square().mean() for model in (pruned, healed)
    )
    assert after < before


def test_a_pruned_model_trains_further_and_takes_only_the_new_retyper(tmp_path, write, pruned):
    config = write("training.yaml", "n_epochs: 1")
    rufes.train(ltf=SAMPLE / "ltf", gold=SAMPLE / "gold.tab", output=tmp_path / "model", init=pruned, config=config)
    assert Model.open(tmp_path / "model").encoder().layers[0].attention.self.query.weight.shape == (16, 32)
    graft.main(pruned, tmp_path / "model", tmp_path / "grafted")
    before, after = (Model.open(folder).weights(HEADS) for folder in (pruned, tmp_path / "grafted"))
    assert {name.split(".")[0] for name in before if not before[name].equal(after[name])} == {"retyper"}


def test_each_group_keeps_its_own_neurons_within_the_share(tiny, grouped, gold):
    routing = Model.open(grouped).encoder().routing
    awake = torch.cat([share.awake for share in routing.shares], dim=1)
    ids = np.concatenate([window for document in gold for window in tiny.engine.splitter(document).windows])
    assert len(awake.unique(dim=0)) == len(routing.group_of.unique()) == 3
    assert awake[routing.group_of[ids]].mean().item() == pytest.approx(0.6, abs=0.05)


def test_classes_that_need_the_same_neurons_are_merged():
    needs = torch.tensor([0, 1, 2, 1, 0, 2, 2])
    importance = 10 * torch.eye(3)[needs].repeat(1, 4) + torch.rand(7, 12, generator=torch.manual_seed(0))
    groups = merge_classes(importance, torch.ones(7, 1), 0.6, 3)
    assert (groups[:, None] == groups).equal(needs[:, None] == needs)


def test_groups_last_through_training(tmp_path, write, grouped):
    config = write("training.yaml", "n_epochs: 1")
    rufes.train(ltf=SAMPLE / "ltf", gold=SAMPLE / "gold.tab", output=tmp_path / "model", init=grouped, config=config)
    before, after = (Model.open(folder).encoder().routing for folder in (grouped, tmp_path / "model"))
    assert after.group_of.equal(before.group_of)
    assert after.shares[0].awake.equal(before.shares[0].awake)
    assert not after.shares[0].resting.equal(before.shares[0].resting)
