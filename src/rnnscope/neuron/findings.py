"""The search for a model's sentiment neuron, with its controls and its verdict."""

import copy
import math
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Literal

import numpy as np
from safetensors.torch import load_file

from rnnscope.hardware import approximate
from rnnscope.model.model import Model
from rnnscope.networks.language_model import LanguageModel
from rnnscope.neuron.labelled import Labelled
from rnnscope.neuron.probes import Judge, States
from rnnscope.neuron.search import (
    Cut,
    auc,
    balanced_accuracy,
    best_cuts,
    bootstrap,
    choose_cut,
    fit_neuron,
    unit_at,
)
from rnnscope.neuron.steering import measure_steering
from rnnscope.params.sections import NeuronParams

Verdict = Literal["single", "distributed", "absent"]
Record = dict[str, Any]

SINGLE_SHARE = 0.85  # of the probe's lead over chance
CLEAR_LEAD = 3  # standard errors of guessing
RUNNERS_UP = 5
EMERGENCE_DOCUMENTS = 600  # of each split
CONTROL_DOCUMENTS = 2000


@dataclass(frozen=True)
class Findings:
    """Accuracies are balanced, and on test documents. Lists keep `dvc metrics show` narrow."""

    verdict: Verdict
    layer: int
    state: str
    unit: int
    sign: int
    accuracy: float
    auc: float
    all_units_accuracy: float
    accuracy_interval: list[float]
    auc_interval: list[float]
    documents: list[Record]
    runners_up: list[Record]
    controls: list[Record]
    l1_weights: list[Record]
    by_units: list[Record]
    by_labels: list[Record]
    emergence: list[Record]
    steering: list[Record]


@dataclass(frozen=True)
class Readings:
    """The unit's value on each labelled test document, for the histograms and the report."""

    threshold: float
    rows: list[int]
    positive: list[bool]
    values: list[float]


def verdict(one_unit: float, all_units: float, positive: np.ndarray) -> Verdict:
    guessing_error = math.sqrt(1 / positive.sum() + 1 / (~positive).sum()) / 4
    if all_units - 0.5 <= CLEAR_LEAD * guessing_error:
        return "absent"
    return "single" if one_unit - 0.5 >= SINGLE_SHARE * (all_units - 0.5) else "distributed"


def find_neuron(
    model: Model,
    train: Labelled,
    test: Labelled,
    snapshots: dict[int, Path],
    params: NeuronParams,
    seed: int,
) -> tuple[Model, Findings, Readings]:
    """Choose on `train`, report on `test`. The model gets its neuron unless that is absent."""
    stack = model.network.stack
    shape = len(stack.layers), stack.parts, stack.units
    states = _states(model.network, train.sample(params.documents), test)
    cuts = best_cuts(states.train, states.train_positive, 1 + RUNNERS_UP)
    cut = choose_cut(cuts, shape, states.train, states.train_positive)
    others = [other for other in cuts if other != cut]
    unit, margins = unit_at(cut.column, shape), cut.margins(states.test)
    accuracy, all_units = cut.accuracy(states.test, test.positive), states.all_units_accuracy()
    found, judge = verdict(accuracy, all_units, test.positive), Judge(train, len(model.tokenizer))
    steered = []
    if found != "absent":
        model = replace(model, neuron=fit_neuron(cut, unit, states.train, states.train_positive))
        steered = measure_steering(model, judge, params, seed)

    def described(other: Cut) -> Record:
        figures = {"sign": other.sign, "accuracy": other.accuracy(states.test, test.positive)}
        return asdict(unit_at(other.column, shape)) | figures

    probes = states.sparse_probes()
    weights, past = probes[len(probes) // 2][0], _Past(model.network, train, test)
    same_unit = [
        c for c in range(math.prod(shape)) if replace(unit_at(c, shape), state=unit.state) == unit
    ]
    accuracy_interval, auc_interval = bootstrap(margins, test.positive)
    findings = Findings(
        found,
        **asdict(unit),
        sign=cut.sign,
        accuracy=accuracy,
        auc=float(auc(margins, test.positive)),
        all_units_accuracy=all_units,
        accuracy_interval=accuracy_interval,
        auc_interval=auc_interval,
        documents=[
            {"split": "train", "count": len(states.train)},
            {"split": "test", "count": len(states.test)},
        ],
        runners_up=[described(other) for other in others],
        controls=[
            _control("untrained network", past.states(snapshots[0], CONTROL_DOCUMENTS)),
            _control("shuffled labels", _shuffled(states)),
            _control("unit removed", _without(states, same_unit)),
            {
                "name": "TF-IDF",
                "one_unit": None,
                "all_units": balanced_accuracy(judge.finds_positive(test.documents), test.positive),
            },
        ],
        l1_weights=[
            asdict(unit_at(column, shape)) | {"weight": float(weights[column])}
            for column in np.flatnonzero(weights).tolist()
        ],
        by_units=[{"units": int(np.count_nonzero(w)), "accuracy": a} for w, a in probes if w.any()],
        by_labels=[
            {"labels": count, "one_unit": one, "all_units": every}
            for count, one, every in [
                *states.with_few_labels(),
                (len(states.train), accuracy, all_units),
            ]
        ],
        emergence=[
            {
                "tokens": tokens,
                "accuracy": past.states(path, EMERGENCE_DOCUMENTS).one_unit_accuracy(),
            }
            for tokens, path in snapshots.items()
        ],
        steering=list(map(asdict, steered)),
    )
    values = states.test[:, cut.column].tolist()
    return (
        model,
        findings,
        Readings(cut.threshold, test.rows.tolist(), test.positive.tolist(), values),
    )


@dataclass(frozen=True)
class _Past:
    """The network as it was at a snapshot."""

    network: LanguageModel
    train: Labelled
    test: Labelled

    def states(self, snapshot: Path, documents: int) -> States:
        network = copy.deepcopy(self.network)
        network.load_state_dict(load_file(snapshot), strict=False)
        with approximate(network.device):
            return _states(network, self.train.sample(documents), self.test.sample(documents))


def _states(network: LanguageModel, train: Labelled, test: Labelled) -> States:
    return States(train.states(network), train.positive, test.states(network), test.positive)


def _control(name: str, states: States) -> Record:
    one_unit, all_units = states.one_unit_accuracy(), states.all_units_accuracy()
    found = verdict(one_unit, all_units, states.test_positive)
    return {"name": name, "one_unit": one_unit, "all_units": all_units, "verdict": found}


def _shuffled(states: States) -> States:
    """On both sides: a unit chosen by shuffled labels may still part the true ones, by luck."""
    shuffle = np.random.default_rng(0).permutation
    return replace(
        states,
        train_positive=shuffle(states.train_positive),
        test_positive=shuffle(states.test_positive),
    )


def _without(states: States, columns: list[int]) -> States:
    train, test = states.train.copy(), states.test.copy()
    train[:, columns] = test[:, columns] = 0
    return replace(states, train=train, test=test)
