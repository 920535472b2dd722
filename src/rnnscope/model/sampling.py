"""Writing text: each drawn token is fed back in."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from rnnscope.model.neuron import Steering
from rnnscope.model.options import Sampling
from rnnscope.networks.language_model import LanguageModel
from rnnscope.text.tokenizer import END

NUCLEUS_GUESS = 256  # tokens; sorting the whole vocabulary is seldom needed


@torch.inference_mode()
def sample_tokens(
    network: LanguageModel,
    prompt: list[int],
    samples: range,
    sampling: Sampling,
    banned: list[int],
    steering: Steering | None = None,
) -> Iterator[tuple[list[int], Tensor]]:
    """Step by step: each sample's next token, and the state after reading it."""
    device, history = network.device, network.params.t

    def advance(tokens: Tensor, state: Tensor) -> Tensor:
        for column in tokens.unbind(1):
            state = network.step(column, state)
            state = steering(state) if steering else state
        return state

    # Each sample has its own draws, so asking for more samples doesn't change the first ones.
    draws = np.stack(
        [np.random.default_rng([sampling.seed, i]).random(sampling.length) for i in samples]
    )
    mask = torch.zeros(network.embedding.num_embeddings, device=device)
    mask[banned] = -torch.inf
    greedy = sampling.temperature < 1e-6 or not network.head.has_likelihood
    context = torch.tensor([[END, *prompt]], device=device)
    context = context if network.params.carry else context[:, -history:]
    state = advance(context, network.stack.zero_state(1)).repeat(1, 1, len(samples), 1)
    context = context[:, -history:].expand(len(samples), -1)
    sharpness = 1 if greedy else 1 / sampling.temperature
    for draw in torch.from_numpy(draws).to(device, torch.float32).clamp(min=1e-9).T.contiguous():
        logits = network.head.logits(state[-1, 0])
        torch.add(mask, logits, alpha=sharpness, out=logits)
        tokens = logits.argmax(1, keepdim=True) if greedy else _drawn(logits, draw, sampling.top_p)
        if network.params.carry:
            state = advance(tokens, state)
        else:
            context = torch.cat([context, tokens], 1)[:, -history:]
            state = advance(context, torch.zeros_like(state))
        yield tokens[:, 0].tolist(), state


def _drawn(logits: Tensor, draws: Tensor, top_p: float) -> Tensor:
    chances = logits.softmax(1)
    if top_p == 1:
        return _at_quantile(chances, draws)
    top, order = chances.topk(min(NUCLEUS_GUESS, chances.shape[1]))
    if (top.sum(1) < top_p).any():
        top, order = chances.sort(descending=True)
    return order.gather(1, _at_quantile(top * (top.cumsum(1) - top < top_p), draws))


def _at_quantile(weights: Tensor, draws: Tensor) -> Tensor:
    edges = weights.cumsum(1)
    return torch.searchsorted(edges, draws[:, None] * edges[:, -1:])
