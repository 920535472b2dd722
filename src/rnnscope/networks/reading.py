"""Running a network over spans of tokens, in batches whose memory is bounded."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from rnnscope.networks.language_model import LanguageModel
from rnnscope.networks.translator import Translator
from rnnscope.text.tokens import PADDING, Spans, numbered

BATCH_ROWS = 64
CHUNK_STEPS = 32
STATE_ROWS, STATE_TOKENS = 512, 8192  # of a batch whose outputs are not kept
HEAD_ROWS = 512  # keeps the logits in the processor's cache


def on_device(array: np.ndarray, network: LanguageModel) -> Tensor:
    return torch.from_numpy(array).to(network.device)


def _like_lengths(lengths: np.ndarray) -> list[np.ndarray]:
    longest_first = np.argsort(-lengths, kind="stable")
    rows = BATCH_ROWS * max(1, CHUNK_STEPS // int(lengths.max(initial=1)))
    return np.split(longest_first, range(rows, len(lengths), rows)) if len(lengths) else []


def equal_lengths(lengths: np.ndarray, rows: int) -> list[np.ndarray]:
    """Batches of at most `rows` rows, each of one length."""
    groups = (np.flatnonzero(lengths == length) for length in np.unique(lengths))
    return [part for group in groups for part in np.array_split(group, -(-len(group) // rows))]


def source_tokens(sources: Spans) -> np.ndarray:
    """Sources of one length as the encoder reads them: [spans, length]."""
    return sources.padded(int(sources.lengths[0]))[1]


def _hidden_states(
    network: LanguageModel, spans: Spans, sources: Spans | None
) -> Iterator[tuple[np.ndarray, Tensor, Tensor]]:
    """Chunks of: rows of `spans`, what the head reads [rows, time, units], and the targets."""
    if isinstance(network, Translator) and sources is not None:
        for rows in equal_lengths(sources.lengths, BATCH_ROWS):
            inputs, targets = spans[rows].padded(int(spans.lengths[rows].max()))
            source = on_device(source_tokens(sources[rows]), network)
            hidden, _ = network.decode(source, on_device(inputs, network))
            yield rows, hidden, on_device(targets, network)
        return
    for rows in _like_lengths(spans.lengths):
        state, longest = network.stack.zero_state(len(rows)), int(spans.lengths[rows[0]])
        steps = CHUNK_STEPS * max(1, BATCH_ROWS // len(rows))
        for skip in range(0, longest, steps):
            rows = rows[spans.lengths[rows] > skip]
            inputs, targets = spans[rows].padded(min(steps, longest - skip), skip)
            if network.params.outputs == "last":
                ends = spans.lengths[rows, None] - 1 - skip
                targets[np.arange(targets.shape[1]) != ends] = PADDING
            hidden, state = network(on_device(inputs, network), state[:, :, : len(rows)])
            yield rows, hidden, on_device(targets, network)


@torch.inference_mode()
def span_losses(
    network: LanguageModel, spans: Spans, sources: Spans | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """For each span, read from a zero state: its summed loss, and its tokens predicted right."""
    losses, hits = np.zeros(len(spans)), np.zeros(len(spans))
    for rows, hidden, targets in _hidden_states(network, spans, sources):
        real = targets != PADDING
        if not real.any():
            continue
        owners = rows[real.nonzero()[:, 0].cpu().numpy()]
        parts = zip(hidden[real].split(HEAD_ROWS), targets[real].split(HEAD_ROWS), strict=True)
        judged = torch.cat([network.head.judge(*part) for part in parts], 1).cpu().numpy()
        np.add.at(losses, owners, judged[0])
        np.add.at(hits, owners, judged[1])
    return losses, hits


@torch.inference_mode()
def final_states(network: LanguageModel, spans: Spans) -> Tensor:
    """The state after each span's last input: [layers, parts, spans, units], on the CPU."""
    if not network.params.carry:
        kept = np.minimum(spans.lengths, network.params.t)
        spans = Spans(spans.ids, spans.starts + spans.lengths - kept, kept)
    finals = network.stack.zero_state(len(spans))
    # The fused kernel gives only its last cell state, so the rows of a batch must end together.
    # Each span is cut into powers of two, and the pieces of one size are read side by side.
    for size in (1 << bit for bit in range(int(spans.lengths.max(initial=0)).bit_length())):
        having = np.flatnonzero(spans.lengths & size)
        for first in range(0, len(having), STATE_ROWS):
            rows = having[first : first + STATE_ROWS]
            starts, at = spans.starts[rows] + spans.lengths[rows] % size, on_device(rows, network)
            finals[:, :, at] = _state_after(network, finals[:, :, at], spans.ids, starts, size)
    return finals.cpu()


def _state_after(
    network: LanguageModel, state: Tensor, ids: np.ndarray, starts: np.ndarray, length: int
) -> Tensor:
    steps = STATE_TOKENS // len(starts)
    for skip in range(0, length, steps):
        tokens = ids[starts[:, None] + np.arange(skip, min(skip + steps, length))]
        _, state = network(on_device(tokens.astype(np.int64), network), state)
    return state.float()


def document_losses(network: LanguageModel, documents: Spans) -> np.ndarray:
    """Each document's summed loss, with no more context than the network was trained with."""
    if network.params.carry:
        return span_losses(network, documents)[0]
    pieces = -(-documents.lengths // network.params.t)
    losses, _ = span_losses(network, documents.pieces(network.params.t))
    return np.bincount(numbered(pieces)[0], losses, len(documents))
