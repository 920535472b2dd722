"""A model's folder: model.json, weights.safetensors and the tokenizer. It needs no pickle."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save

from rnnscope.errors import UserError
from rnnscope.files import read_json, sha256, write_bytes, write_json
from rnnscope.hardware import laid_out_for_writing
from rnnscope.model.model import Model
from rnnscope.model.neuron import Neuron
from rnnscope.networks.build import build_network
from rnnscope.networks.heads import SoftmaxHead
from rnnscope.params.sections import ModelParams
from rnnscope.text.tokenizer import load_tokenizer

FORMAT = 1
DESCRIPTION, WEIGHTS = "model.json", "weights.safetensors"
_FILES = (WEIGHTS, "tokenizer.json", "bpe.model")
_RESTORE = "Restore it with `dvc checkout --force` or `dvc pull`, or copy the folder again."


def save_model(model: Model, folder: Path) -> None:
    weights = {name: w.cpu().contiguous() for name, w in model.network.state_dict().items()}
    write_bytes(folder / WEIGHTS, save(weights))
    model.tokenizer.save(folder)
    description = {
        "format": FORMAT,
        "params": asdict(model.network.params),
        "kind": model.kind,
        "masked": model.masked,
        "files": {name: sha256(folder / name) for name in _FILES if (folder / name).exists()},
        "neuron": model.neuron and asdict(model.neuron),
    }
    # Written last: a folder without it is not a model.
    write_json(folder / DESCRIPTION, description | {"checksum": _checksum(description)})


def load_model(folder: Path, device: torch.device | str = "cpu") -> Model:
    description = _description(folder)
    for name, expected in description["files"].items():
        if not (folder / name).is_file() or sha256(folder / name) != expected:
            raise UserError(f"{folder / name} is missing or damaged. {_RESTORE}")
    tokenizer, weights = load_tokenizer(folder), load_file(folder / WEIGHTS)
    size = weights["embedding.weight"].shape[1]
    with torch.random.fork_rng(devices=[]):  # loading must not use up the caller's random numbers
        network = build_network(ModelParams(**description["params"]), tokenizer, size)
    network.load_state_dict(weights)
    neuron = description["neuron"] and Neuron(**description["neuron"])
    network = network.to(device).eval()
    if isinstance(network.head, SoftmaxHead):
        network.head.vectors.data = laid_out_for_writing(network.head.vectors.data)
    return Model(network, tokenizer, description["kind"], description["masked"], neuron)


def _description(folder: Path) -> dict[str, Any]:
    path = folder / DESCRIPTION
    if not path.is_file():
        raise UserError(
            f"There is no model in {folder}: it has no {DESCRIPTION}. Train one with `dvc repro`, "
            "or fetch it with `dvc pull`."
        )
    damaged = UserError(f"{path} is damaged. {_RESTORE}")
    try:
        description = read_json(path)
        if description["format"] > FORMAT:
            raise UserError(
                f"{path} has format {description['format']}, and this rnnscope reads formats up "
                f"to {FORMAT}. Upgrade rnnscope."
            )
        if description.pop("checksum") != _checksum(description):
            raise damaged
    except (ValueError, KeyError, TypeError):
        raise damaged from None
    return description


def _checksum(description: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(description, sort_keys=True).encode()).hexdigest()
