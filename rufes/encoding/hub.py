"""Finds a pretrained encoder's files: in a folder, in the hub's cache, or on the hub."""

import logging
from pathlib import Path

import huggingface_hub

from rufes.errors import RufesError

logger = logging.getLogger(__name__)

_WEIGHTS = "model.safetensors"
_FILES = [_WEIGHTS, "config.json", "tokenizer*.json", "vocab.*", "merges.txt", "sentencepiece.bpe.model"]


def locate_encoder(name: str) -> Path:
    """The folder that holds the encoder. The network is used only if the encoder is not cached yet."""
    if Path(name).is_dir():
        return Path(name)
    try:
        cached = huggingface_hub.try_to_load_from_cache(name, _WEIGHTS)
        if isinstance(cached, str) and (Path(cached).parent / "tokenizer.json").exists():
            return Path(cached).parent
        return Path(huggingface_hub.snapshot_download(name, allow_patterns=_FILES))
    except (OSError, ValueError) as error:
        raise RufesError(
            f"The encoder {name} is not a folder, is not cached and could not be downloaded "
            f"({type(error).__name__}). Connect to the network once, or give a folder that holds it with --encoder."
        ) from error


def encoder_identity(name: str) -> list[tuple[str, int, int]]:
    """What changes when the encoder's files do."""
    files = sorted(path for pattern in (*_FILES, "*.bin") for path in locate_encoder(name).glob(pattern))
    return [(str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
