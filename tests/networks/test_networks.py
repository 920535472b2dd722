from dataclasses import replace

import numpy as np
import pytest
import torch

from rnnscope.networks.heads import SoftmaxHead
from rnnscope.networks.language_model import LanguageModel
from rnnscope.networks.reading import document_losses, final_states, span_losses
from rnnscope.networks.stack import RecurrentStack
from rnnscope.params.load import checked
from rnnscope.text.tokenizer import END
from rnnscope.text.tokens import Spans

CELLS = ["rnn", "gru", "lstm"]
LENGTHS = [0, 1, 2, 5, 31, 32, 33, 70, 71, 150]


def network(**changes):
    torch.manual_seed(0)
    params = replace(checked({}).models["lstm"], units=6, memory=0, **changes)
    made = LanguageModel(params, 40, 4, space=5)
    made.start_from(torch.randn(40, 4), torch.arange(40))
    return made.eval()


def documents():
    random = np.random.default_rng(0)
    return [random.integers(2, 40, length).tolist() for length in LENGTHS]


@torch.no_grad()
def naive_reading(model, tokens):
    """One token at a time, with the whole softmax: the summed loss and the last state."""
    state, loss = model.stack.zero_state(1), 0.0
    for read, expected in zip([END, *tokens], [*tokens, END], strict=True):
        state = model.step(torch.tensor([read]), state)
        scores = model.head.logits(state[-1, 0])[0].double().exp()
        loss -= (scores[expected] / scores.sum()).log().item()
    return loss, state


@pytest.mark.parametrize("cell", CELLS)
@pytest.mark.parametrize("layers", [1, 3])
def test_the_step_function_equals_the_fused_network(cell, layers):
    torch.manual_seed(0)
    stack, inputs = RecurrentStack(cell, 4, 6, layers), torch.randn(3, 9, 4)
    start = torch.randn_like(stack.zero_state(3))
    outputs, final = stack(inputs, start)
    states = stack.trace(inputs, start)
    torch.testing.assert_close(states[:, -1, 0].transpose(0, 1), outputs)
    torch.testing.assert_close(states[-1], final)


@pytest.mark.parametrize(
    ("wiring", "reaches"),
    [
        ("stacked", [[1, 0], [1, 1]]),
        ("transition", [[0, 1], [0, 1]]),
        ("feedback", [[1, 1], [1, 1]]),
    ],
)
def test_each_wiring_links_the_layers_that_it_should(wiring, reaches):
    stack = RecurrentStack("rnn", 4, 6, 2, wiring)
    jacobian = torch.autograd.functional.jacobian(
        lambda state: stack.step(torch.ones(1, 4), state), torch.randn(2, 1, 1, 6)
    )
    assert (jacobian.abs().sum((1, 2, 3, 5, 6, 7)) > 0).int().tolist() == reaches


@pytest.mark.parametrize(
    "changes",
    [{"cell": cell} for cell in CELLS] + [{"layers": 2, "wiring": "feedback"}, {"head": "vectors"}],
)
def test_reported_losses_and_states_equal_a_naive_loop(changes):
    model = network(**changes)
    model.head.sample_while_training(4, torch.arange(40))  # must not touch what is reported
    losses, states = zip(*(naive_reading(model, tokens) for tokens in documents()), strict=True)
    spans = Spans.of(documents())
    assert document_losses(model, spans) == pytest.approx(losses, rel=1e-5)
    torch.testing.assert_close(final_states(model, spans), torch.cat(states, 2))


def test_final_states_do_not_depend_on_the_batches_that_they_are_read_in(monkeypatch):
    monkeypatch.setattr("rnnscope.networks.reading.STATE_ROWS", 2)
    monkeypatch.setattr("rnnscope.networks.reading.STATE_TOKENS", 7)
    model = network()
    states = [naive_reading(model, tokens)[1] for tokens in documents()]
    torch.testing.assert_close(final_states(model, Spans.of(documents())), torch.cat(states, 2))


def test_the_last_slice_model_sees_exactly_t_characters(new_project):
    from rnnscope.text.heldout import held_out
    from rnnscope.text.tokens import TokenFolder

    models = {"space": {"outputs": "last", "carry": False, "t": 3, "units": 6}}
    project = new_project({"tokens.level": "char", "models": models}).run("download", "tokenize")
    params = project.params.models["space"]
    window = held_out(TokenFolder(project.folder / "data/tokens"), "test", params).spans[10:11]
    model, target = network(outputs="last", carry=False, t=3), int(window.starts[0]) + 3
    model.embedding = torch.nn.Embedding(200, 4)

    def loss(changed_at):
        ids = window.ids.copy()
        ids[changed_at] += 1
        return span_losses(model, replace(window, ids=ids))[0][0]

    untouched = span_losses(model, window)[0][0]
    seen = [loss(target - back) != untouched for back in range(1, 7)]
    assert seen == [True] * 3 + [False] * 3


def test_the_sampled_softmax_sums_on_average_to_the_full_one():
    torch.manual_seed(0)
    head, counts = SoftmaxHead(8, 4, 200), 10_000 // torch.arange(1, 201)
    head.start_from(torch.randn(200, 4) / 2, counts)
    head.sample_while_training(20, counts)
    hidden, targets = torch.randn(5, 8), torch.tensor([0, 3, 50, 120, 199])
    with torch.no_grad():
        # exp(loss) is the sum over the vocabulary, divided by the target's own term.
        sampled = [head.train().losses(hidden, targets, d / 4000).exp() for d in range(4000)]
        exact = head.eval().losses(hidden, targets).exp()
    assert torch.stack(sampled).std(0).min() > 0
    torch.testing.assert_close(torch.stack(sampled).mean(0), exact, rtol=0.005, atol=0)
