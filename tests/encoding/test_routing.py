import copy
import json
import shutil

import numpy as np
import pytest
import torch

from rufes.encoding.int8 import build_graph, measure_peaks
from rufes.encoding.runtimes import open_graph
from rufes.model import CONFIG, ENCODER, Model
from scripts.prune.groups import with_groups

WINDOWS = [np.random.default_rng(0).integers(5, 200, 60), np.array([8, 12, 4]), np.array([7])]


@pytest.fixture(scope="module")
@torch.no_grad()
def routed(tiny_model):
    """Four groups by id, with random shares. The short windows leave some groups empty."""
    encoder = with_groups(Model.open(tiny_model).encoder(), 4)
    encoder.merge_adapters()
    torch.manual_seed(0)
    encoder.routing.group_of.copy_(torch.arange(len(encoder.routing.group_of)) % 4)
    for share in encoder.routing.shares:
        share.awake.bernoulli_(0.5)
        share.resting.normal_(std=2)
    return encoder.requires_grad_(False)


@pytest.mark.parametrize("window", WINDOWS)
def test_the_graph_routes_as_torch_does(routed, tiny_model, window):
    rounded = open_graph(build_graph(routed, measure_peaks(routed, WINDOWS)))(window[None])[0]
    [exact], [unrouted] = routed([window]), Model.open(tiny_model).encoder().eval()([window])
    assert ((rounded - exact).norm(dim=1) < 0.2 * (unrouted - exact).norm(dim=1)).all()


def test_padding_leaves_each_window_its_own_routes(routed):
    torch.testing.assert_close(routed(WINDOWS), [routed([window])[0] for window in WINDOWS], atol=1e-4, rtol=0)


def test_a_folder_saved_without_groups_opens(tmp_path, tiny_model):
    path = shutil.copytree(tiny_model, tmp_path / "model") / CONFIG
    config = json.loads(path.read_text())
    del config["encoder"]["n_groups"]
    path.write_text(json.dumps(config))
    model = Model.open(path.parent)
    assert not any(name.startswith("routing.") for name in model.weights(ENCODER))
    torch.testing.assert_close(model.encoder().eval()(WINDOWS), Model.open(tiny_model).encoder().eval()(WINDOWS))


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_cuda_routes_in_half_precision(routed):
    halved = copy.deepcopy(routed).to("cuda", torch.float16)
    for rounded, exact in zip(halved(WINDOWS), routed(WINDOWS), strict=True):
        assert torch.cosine_similarity(rounded.cpu().float(), exact).min() > 0.999
