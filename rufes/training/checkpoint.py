"""The folder of an unfinished training run: its latest state, its best weights and its cached tensors."""

import json
import shutil
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save
from torch import Tensor

from rufes.errors import InputError
from rufes.formats.files import replacing, writing


@dataclass
class Progress:
    n_steps: int = 0
    dev_scores: list[dict[str, float]] = field(default_factory=list)
    """For each finished epoch; empty dictionaries where there is no dev set."""
    best_epoch: int = 0


class Checkpoint:
    def __init__(self, model_folder: Path, fingerprint: str) -> None:
        target = model_folder.resolve()
        self.folder = target.with_name(f"{target.name}.checkpoint")
        stamp = self.folder / "fingerprint"
        if not self.folder.exists():
            with writing(stamp) as stream:
                stream.write(fingerprint)
        if not stamp.is_file() or stamp.read_text() != fingerprint:
            cause = "holds an unfinished run with other data or settings"
            raise InputError(self.folder, cause, "Repeat that run's command to finish it, or delete this folder.")

    def cached(self, name: str, compute: Callable[[], Tensor]) -> Tensor:
        """A tensor that training does not change, computed once and kept in half precision."""
        if not self._path(f"cache/{name}").exists():
            self.write(f"cache/{name}", {"value": compute().half()})
        return self.read(f"cache/{name}")["value"].float()

    def save(self, weights: Mapping[str, Tensor], optimiser: torch.optim.Optimizer, progress: Progress) -> None:
        moments = {
            f"optimiser/{number}/{name}": value
            for number, state in optimiser.state_dict()["state"].items()
            for name, value in state.items()
        }
        self.write("latest", {**weights, **moments}, {"progress": json.dumps(asdict(progress))})

    def restore(self, weights: Mapping[str, Tensor], optimiser: torch.optim.Optimizer) -> Progress:
        """Fills `weights` and `optimiser` in place, if a state was saved."""
        if not self._path("latest").exists():
            return Progress()
        moments: dict[int, dict[str, Tensor]] = {}
        for key, value in self.read("latest").items():
            if key in weights:
                weights[key].copy_(value)
            else:
                _, number, name = key.split("/")
                moments.setdefault(int(number), {})[name] = value
        optimiser.load_state_dict({**optimiser.state_dict(), "state": moments})
        with safe_open(self._path("latest"), "pt") as saved:
            return Progress(**json.loads(saved.metadata()["progress"]))

    def write(self, name: str, tensors: Mapping[str, Tensor], metadata: dict[str, str] | None = None) -> None:
        with replacing(self._path(name)) as draft:
            draft.write_bytes(save({key: value.cpu().contiguous() for key, value in tensors.items()}, metadata))

    def read(self, name: str) -> dict[str, Tensor]:
        return load_file(self._path(name))

    def remove(self) -> None:
        shutil.rmtree(self.folder)

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.safetensors"
