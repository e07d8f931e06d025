import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from safetensors.torch import load_file, save_file

import rufes
from rufes.encoding.cache import cached_file


def similarity(a, b, document):
    return torch.cosine_similarity(a.encode(document).states.cpu(), b.encode(document).states.cpu())


def test_int8_agrees_with_torch(gold):
    int8, exact = (rufes.load(runtime={"device": "cpu", "precision": precision}) for precision in ("int8", "fp32"))
    assert 0.97 < similarity(int8, exact, gold[0]).mean() < 1

    encoding = exact.encode(gold[0])
    ranges = encoding.layout.locate(gold[0].mentions)

    @torch.inference_mode()
    def outputs(heads):
        return (
            heads.tagger(encoding, *encoding.layout.window_bounds[:2])[:, encoding.states.shape[1] :],
            heads.retyper.mention_summaries(encoding, ranges),
            heads.coref.mentions(encoding, ranges)[0],
        )

    for rounded, whole in zip(outputs(int8.engine.heads), outputs(exact.engine.heads), strict=True):
        assert 0.99 < torch.cosine_similarity(rounded, whole).mean() < 0.99999


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_cuda_is_chosen_and_agrees_with_the_cpu(tiny, tiny_model, gold):
    exact = rufes.load(model=tiny_model, runtime={"device": "cpu", "precision": "fp32"})
    assert tiny.encode(gold[0]).states.is_cuda
    assert similarity(tiny, exact, gold[0]).min() > 0.99
    assert rufes.score(tiny.pipe(gold), exact.pipe(gold))["mention_ceaf"] > 0.95


def test_a_changed_model_does_not_get_the_cached_encoder(tmp_path, tiny, tiny_model, gold):
    path = shutil.copytree(tiny_model, tmp_path / "model") / "encoder.safetensors"
    save_file({name: weight * 3 for name, weight in load_file(path).items()}, path)
    assert similarity(tiny, rufes.load(model=path.parent), gold[0]).mean() < 0.99


def test_concurrent_runs_make_a_cached_file_once():
    makers = []

    def make():
        makers.append(threading.get_ident())
        time.sleep(0.2)
        return b"whole"

    with ThreadPoolExecutor(4) as pool:
        contents = set(pool.map(lambda _: cached_file("a.bin", "key", make).read_bytes(), range(4)))
    assert (contents, len(makers)) == ({b"whole"}, 1)


@pytest.mark.parametrize("runtime", [{"device": "cuda:99"}, {"device": "cpu", "precision": "fp16"}])
def test_an_impossible_runtime_is_refused(tiny_model, runtime):
    with pytest.raises(rufes.RufesError, match="Use auto"):
        rufes.load(model=tiny_model, runtime=runtime)
