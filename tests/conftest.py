"""A tiny random encoder, a model trained on it for a few steps, and ways to write small inputs."""

import os

import pytest
from hypothesis import HealthCheck, settings

import rufes
from rufes.cli import main
from tests.samples import SAMPLE, TINY_TRAINING

settings.register_profile(
    "seeded", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    os.environ["RUFES_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    import torch
    import transformers
    from tokenizers import ByteLevelBPETokenizer

    folder = tmp_path_factory.mktemp("encoder")
    subwords = ByteLevelBPETokenizer()
    texts = [document.text for document in rufes.read(SAMPLE / "ltf")]
    subwords.train_from_iterator(texts, 1500, 1, False, ["<s>", "<pad>", "</s>", "<unk>", "<mask>"])
    subwords.save_model(str(folder))
    transformers.RobertaTokenizer.from_pretrained(folder).save_pretrained(folder)
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    config = transformers.RobertaConfig(vocab_size=1500, max_position_embeddings=514, **shape)
    encoder = transformers.RobertaModel(config)
    encoder.embeddings.word_embeddings.weight.data *= 20  # Else random positions would drown the words.
    encoder.save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def tiny_config(tmp_path_factory, tiny_encoder):
    path = tmp_path_factory.mktemp("config") / "training.yaml"
    path.write_text(TINY_TRAINING.replace("ENCODER", str(tiny_encoder)))
    return path


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory, tiny_config):
    folder = tmp_path_factory.mktemp("model")
    rufes.train(ltf=SAMPLE / "ltf", gold=SAMPLE / "gold.tab", output=folder, config=tiny_config)
    return folder


@pytest.fixture(scope="session")
def tiny(tiny_model):
    return rufes.load(model=tiny_model)


@pytest.fixture(scope="session")
def shipped():
    return rufes.load()


@pytest.fixture(scope="session")
def gold():
    return list(rufes.read_submission(SAMPLE / "gold.tab", SAMPLE / "ltf"))


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def command(capsys):
    """Runs `rufes` in this process, and gives its exit status, stdout and stderr."""
    import logging

    def command(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return stop.value.code, *capsys.readouterr()

    yield command
    logger = logging.getLogger("rufes")
    logger.handlers, logger.propagate = [], True
