import random

import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

import rnnscope
from rnnscope.neuron.findings import verdict
from rnnscope.neuron.probes import States
from rnnscope.neuron.search import (
    auc,
    balanced_accuracy,
    best_cuts,
    bootstrap,
    choose_cut,
    fit_neuron,
    unit_at,
)

SHAPE = (2, 2, 10)  # layers, parts, units


def planted(shifts, count=2000, seed=0):
    draw = np.random.default_rng(seed)
    positive, states = draw.random(count) < 0.7, draw.normal(size=(count, 40)).astype(np.float32)
    for column, shift in shifts.items():
        states[:, column] += shift * positive
    return states, positive


@pytest.mark.parametrize("sign", [1, -1])
def test_a_planted_unit_is_found_with_its_sign_and_its_accuracy(sign):
    shifts = {33: 2 * sign, 5: 1}
    (states, positive), test = planted(shifts), planted(shifts, seed=1)
    best, second = best_cuts(states, positive, 2)
    unit = unit_at(best.column, SHAPE)
    assert (unit.layer, unit.state, unit.unit, best.sign, second.column) == (1, "cell", 3, sign, 5)
    # Two normal curves two deviations apart overlap by 15.9%.
    assert best.accuracy(*test) == pytest.approx(0.841, abs=0.025)
    low, high = bootstrap(best.margins(test[0]), test[1])[0]
    assert low < best.accuracy(*test) < high < low + 0.05
    neuron = fit_neuron(best, unit, states, positive)
    assert (neuron.positive - neuron.negative) * sign > 0
    assert neuron.slope == pytest.approx(2 * sign, rel=0.15)  # the true log odds


@pytest.mark.parametrize(
    ("shifts", "expected"),
    [({3: 3}, "single"), (dict.fromkeys(range(40), 0.5), "distributed"), ({}, "absent")],
)
def test_the_verdict_tells_one_unit_from_many_and_from_none(shifts, expected):
    states = States(*planted(shifts), *planted(shifts, seed=1))
    figures = states.one_unit_accuracy(), states.all_units_accuracy()
    assert verdict(*figures, states.test_positive) == expected


@pytest.mark.parametrize(("hidden_shift", "chosen"), [(1.99, 3), (1.5, 13)])
def test_a_units_hidden_state_wins_only_a_tie_with_its_cell_state(hidden_shift, chosen):
    states, positive = planted({13: 2})
    states[:, 3] = states[:, 13] - (2 - hidden_shift) * positive
    assert choose_cut(best_cuts(states, positive, 3), SHAPE, states, positive).column == chosen


def test_the_measures_equal_scikit_learns():
    states, positive = planted({0: 1})
    values = states[:, 0].round()  # with ties
    assert auc(values, positive) == pytest.approx(roc_auc_score(positive, values))
    expected = balanced_accuracy_score(positive, values > 0)
    assert balanced_accuracy(values > 0, positive) == pytest.approx(expected)


def test_training_grows_a_neuron_that_steers(finished):
    found = finished.json("reports/lstm/neuron.json")
    assert found["verdict"] == "single" and found["accuracy"] > 0.9
    assert {c["name"]: c.get("verdict") for c in found["controls"]}["shuffled labels"] == "absent"
    judged = {(s["method"], s["sentiment"]): s["judged_positive"] for s in found["steering"]}
    assert judged["direction", 1] > 0.9 and judged["direction", -1] < 0.1
    assert judged["unit", 1] > judged["unit", -1] + 0.3


def relabelled(finished, folder, rows):
    project = finished.copy(folder)
    project.write("data/raw/reviews.jsonl", rows)
    return project.prepare()


def test_shuffled_labels_give_no_neuron_and_the_same_weights(finished, reviews, tmp_path):
    rows = reviews()
    labels = random.Random(1).sample([row["label"] for row in rows], len(rows))
    rows = [row | {"label": label} for row, label in zip(rows, labels, strict=True)]
    project = relabelled(finished, tmp_path, rows).run("train", "neuron")
    assert project.weights() == finished.weights()
    assert project.json("reports/lstm/neuron.json")["verdict"] == "absent"
    with pytest.raises(rnnscope.UserError, match="no sentiment neuron"):
        rnnscope.load(tmp_path / "data/models/lstm").generate(sentiment=1)


@pytest.mark.parametrize(("label", "reason"), [("pos", "0 negative"), ("neu", "no positive or")])
def test_one_class_is_not_tested_and_the_reason_is_given(
    finished, reviews, tmp_path, label, reason
):
    rows = [row | {"label": label} for row in reviews()]
    found = relabelled(finished, tmp_path, rows).run("neuron").json("reports/lstm/neuron.json")
    assert found["verdict"] == "not tested" and reason in found["reason"]
    assert rnnscope.load(tmp_path / "data/models/lstm").score("a")[0].sentiment is None
