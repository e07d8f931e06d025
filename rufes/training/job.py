"""From gold files to a model folder."""

import hashlib
import logging
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch

from rufes.concurrency import count_cores
from rufes.config import TrainingConfig
from rufes.document import Document
from rufes.encoding.int8 import measure_peaks
from rufes.encoding.layout import Splitter
from rufes.encoding.runtimes import TorchRuntime, choose_device
from rufes.encoding.transformer import Transformer, load_tokenizer, phrase_states
from rufes.engine import Engine
from rufes.errors import InputError, RufesError
from rufes.formats.config_file import training_config
from rufes.formats.ontology_file import ontology_yaml, read_ontology
from rufes.formats.ufet import read_ufet, read_vocabulary
from rufes.heads import Heads
from rufes.model import ENCODER, HEADS, PEAKS, Model
from rufes.retyping.labels import LabelSet
from rufes.training.card import model_card
from rufes.training.checkpoint import Checkpoint
from rufes.training.examples import Example, document_example, read_gold, ultrafine_examples
from rufes.training.objectives import EncodedLabels, Objectives
from rufes.training.selection import calibrate_tagger, dev_scores
from rufes.training.trainer import Trainer
from rufes.training.transfer import transfer_heads

logger = logging.getLogger(__name__)

File = str | Path
_FEWEST_TO_HOLD_OUT = 30
_N_CALIBRATION_WINDOWS = 32
_SHORT_WINDOW = 128


def train(
    *,
    ltf: File,
    gold: File,
    output: File,
    config: File | None = None,
    init: File | None = None,
    dev_ltf: File | None = None,
    dev_gold: File | None = None,
    ultrafine: File | None = None,
    ultrafine_labels: File | None = None,
    device: str = "auto",
    show_progress: bool = False,
) -> None:
    """Trains a model into the folder `output`, or finishes an interrupted run.

    `init` is a model folder, or "default", whose architecture and weights are the start. With no dev set,
    a tenth of 30 or more training documents is held out. `ultrafine` holds spans with free-form labels,
    as UFET's JSON lines, and `ultrafine_labels` lists further labels to draw negatives from.
    """
    if (dev_ltf is None) != (dev_gold is None):
        raise RufesError("A dev set needs its documents and its gold. Give both --dev-ltf and --dev-gold.")
    data = _Data(
        Path(ltf), Path(gold), *(Path(p) if p else None for p in (dev_ltf, dev_gold, ultrafine, ultrafine_labels))
    )
    start = None if init is None else Model.open(None if init == "default" else Path(init))
    settings = training_config(Path(config) if config else None, from_trained=start is not None)
    _train(data, Path(output), settings, start, device, show_progress)


class _Data(NamedTuple):
    ltf: Path
    gold: Path
    dev_ltf: Path | None
    dev_gold: Path | None
    ultrafine: Path | None
    ultrafine_labels: Path | None


def _train(
    data: _Data, output: Path, config: TrainingConfig, init: Model | None, device: str, show_progress: bool
) -> None:
    if output.exists() and (not output.is_dir() or any(not p.name.startswith(".") for p in output.iterdir())):
        raise InputError(output, "is in the way: it is not an empty folder", "Choose a new folder, or delete this one.")
    place = choose_device(device)
    ontology = init.ontology if init and config.ontology is None else read_ontology(config.ontology)
    model = Model(output, init.config if init else config.model, ontology)
    problems: Counter[str] = Counter()
    documents, dev = _split(data, config.seed, problems)
    tokenizer, window = load_tokenizer(model.config.encoder.name), model.config.encoder.window
    splitter, short = Splitter(tokenizer, window), Splitter(tokenizer, min(window, _SHORT_WINDOW))
    share = config.short_window_share
    splitters = random.Random(config.seed).choices([short, splitter], [share, 1 - share], k=len(documents))
    examples = [document_example(d, cut, ontology, problems) for d, cut in zip(documents, splitters, strict=True)]
    examples = [example for example in examples if len(example.layout)]
    for problem, count in (+problems).items():
        logger.warning("%s: %d %s", data.gold, count, problem)
    if not any(example.document.mentions for example in examples):
        raise InputError(data.gold, "has no usable mention", "Check its offsets, and its types against the ontology.")
    sentences = read_ufet(data.ultrafine) if data.ultrafine else []
    examples += ultrafine_examples(sentences, splitter)
    vocabulary = {label for sentence in sentences for label in sentence.mentions[0].labels}
    vocabulary.update(read_vocabulary(data.ultrafine_labels) if data.ultrafine_labels else ())
    settings = [config.model_dump_json(), ontology_yaml(ontology), init and init.fingerprint, sorted(vocabulary)]
    checkpoint = Checkpoint(output, _fingerprint(settings, examples, dev))

    def encoded(name: str, labels: LabelSet) -> EncodedLabels:
        states = checkpoint.cached(name, lambda: phrase_states(labels.all_phrases, model.config))
        return EncodedLabels(labels, states.to(place))

    types = encoded("types", LabelSet.from_ontology(ontology))
    ultrafine = encoded("ultrafine", LabelSet.from_vocabulary(sorted(vocabulary))) if sentences else None
    torch.manual_seed(config.seed)
    torch.set_flush_denormal(True)
    encoder = Transformer(model.config.encoder).to(place)
    heads = Heads(model.config, encoder.width, ontology).to(place)
    trainer = Trainer(config, encoder, Objectives(heads, config.losses, types, ultrafine), examples, checkpoint)
    if init:
        encoder.load_tuned_weights(init.weights(ENCODER))
        transfer_heads(init.heads(), heads)
    else:
        trainer.fit_standardisers()
    engine = Engine(
        splitter=splitter,
        runtime=TorchRuntime(encoder, count_cores()),
        heads=heads,
        ontology=ontology,
        encode_phrases=lambda _: types.phrase_states,
        n_threads=count_cores(),
    )
    progress = trainer.run(lambda: dev_scores(dev, engine, config.losses), show_progress=show_progress)
    final_scores = calibrate_tagger(dev, engine, config.losses)
    windows = [window for example in examples if not example.ultrafine for window in example.layout.windows]
    peaks = measure_peaks(encoder, windows[:: max(len(windows) // _N_CALIBRATION_WINDOWS, 1)])
    card = model_card(model, config, examples, len(dev), +problems, progress, final_scores, init)
    model.save({ENCODER: encoder.tuned_weights(), HEADS: heads.state_dict(), PEAKS: peaks}, card)
    checkpoint.remove()


def _split(data: _Data, seed: int, problems: Counter[str]) -> tuple[list[Document], list[Document]]:
    documents = read_gold(data.ltf, data.gold, problems)
    if data.dev_ltf and data.dev_gold:
        return documents, read_gold(data.dev_ltf, data.dev_gold, problems)
    n_held = len(documents) // 10 if len(documents) >= _FEWEST_TO_HOLD_OUT else 0
    random.Random(seed).shuffle(documents)
    return documents[n_held:], documents[:n_held]


def _fingerprint(settings: object, examples: Sequence[Example], dev: Sequence[Document]) -> str:
    digest = hashlib.sha256(repr(settings).encode())
    for document in (*(example.document for example in examples), *dev):
        digest.update(repr((document.text, document.segments, document.mentions)).encode())
    return digest.hexdigest()
