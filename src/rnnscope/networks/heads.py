"""Output heads: from the top layer's hidden state to a prediction and its loss."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from rnnscope.hardware import wide_linear
from rnnscope.text.tokens import PADDING

VECTOR_LENGTH = 2.0  # of the rows that an output matrix starts from


class SoftmaxHead(nn.Module):
    """Emits a vector, and scores each token by the product with that token's own vector.

    With `fixed`, the tokens' vectors stay those of Word2vec and the bias stays the log frequency.
    The loss is then contrastive: the vector must lie nearer the true word's than the others'.
    """

    has_likelihood = True
    inclusion: Tensor

    def __init__(self, units: int, size: int, vocabulary: int, fixed: bool = False) -> None:
        super().__init__()
        # Projecting saves work only where there are many more tokens than units.
        narrow = fixed or vocabulary > 2 * units
        self.project = nn.Linear(units, size) if narrow else nn.Identity()
        self.vectors = nn.Parameter(torch.zeros(vocabulary, size if narrow else units), not fixed)
        self.bias = nn.Parameter(torch.zeros(vocabulary), not fixed)
        self.register_buffer("inclusion", torch.zeros(0), persistent=False)

    @torch.no_grad()
    def start_from(self, vectors: Tensor, counts: Tensor) -> None:
        if isinstance(self.project, nn.Linear):
            self.vectors.copy_(vectors * VECTOR_LENGTH)
        else:
            self.vectors.normal_(std=0.02)
        self.bias.copy_(((counts + 1) / (counts + 1).sum()).log())

    def sample_while_training(self, negatives: int, counts: Tensor) -> None:
        """Compare each target with `negatives` tokens: the frequent always, the rest by chance."""
        if not 0 < 2 * negatives < len(counts):
            return
        weights = (counts.double() + 1) ** 0.75
        inclusion = torch.zeros_like(weights)
        while abs(inclusion.sum() - negatives) > 1e-6:
            free = inclusion < 1
            scale = (negatives - (~free).sum()) / weights[free].sum()
            inclusion = torch.where(free, weights * scale, 1).clamp(max=1)
        self.inclusion = inclusion

    def logits(self, hidden: Tensor) -> Tensor:
        return wide_linear(self.project(hidden), self.vectors, self.bias)

    def losses(self, hidden: Tensor, targets: Tensor, draw: float = 0.0) -> Tensor:
        """Nats for each of `targets` [n], and 0 at padding. Exact, unless training by samples."""
        if self.training and len(self.inclusion):
            logits, targets = self._sampled(self.project(hidden), targets, draw)
        else:
            logits = self.logits(hidden)
        return functional.cross_entropy(logits, targets, ignore_index=PADDING, reduction="none")

    def judge(self, hidden: Tensor, targets: Tensor) -> Tensor:
        """[2, n]: each target's exact loss, and whether it was the first choice."""
        logits = self.logits(hidden).float()
        log_chances = torch.log_softmax(logits, 1, out=logits)  # a copy would overflow the cache
        own = log_chances.gather(1, targets[:, None])[:, 0]
        return torch.stack([-own, own == log_chances.amax(1)])

    def _sampled(self, emitted: Tensor, targets: Tensor, draw: float) -> tuple[Tensor, Tensor]:
        """Logits whose exponentials sum, on average over `draw` in [0, 1), to the exact sum."""
        edges = self.inclusion.cumsum(0)
        size = round(edges[-1].item())
        slots = torch.arange(size, device=edges.device)
        sample = torch.searchsorted(edges, slots.double() + draw, right=True)
        sample = sample.clamp(max=len(edges) - 1)
        # A target takes its own place in the sample if it has one, or else a spare last column.
        known = targets.clamp(min=0)
        slot = torch.full_like(edges, size, dtype=torch.long).scatter(0, sample, slots)[known]
        rows = torch.cat([sample, known])
        vectors, bias = functional.embedding(rows, self.vectors), self.bias.index_select(0, rows)
        corrected = bias[:size] - self.inclusion[sample].log().float()
        logits = functional.linear(
            emitted,
            functional.pad(vectors[:size], (0, 0, 0, 1)),
            functional.pad(corrected, (0, 1), value=-1e4),
        )
        own = (emitted * vectors[size:]).sum(1) + bias[size:]
        logits = logits.scatter(1, slot[:, None], own[:, None].to(logits.dtype))
        return logits, torch.where(targets == PADDING, PADDING, slot)


class SquaredHead(nn.Module):
    """Emits a vector, trained by squared error. It learns the mean of the likely words."""

    has_likelihood = False

    def __init__(self, units: int, size: int, vocabulary: int) -> None:
        super().__init__()
        self.project = nn.Linear(units, size)
        self.vectors = nn.Parameter(torch.zeros(vocabulary, size), requires_grad=False)

    def start_from(self, vectors: Tensor, counts: Tensor) -> None:
        self.vectors.copy_(vectors)

    def logits(self, hidden: Tensor) -> Tensor:
        """Highest for the nearest vector, as all have length 1. They are no distribution."""
        return functional.linear(self.project(hidden), self.vectors)

    def losses(self, hidden: Tensor, targets: Tensor, draw: float = 0.0) -> Tensor:
        error = self.project(hidden) - self.vectors[targets]
        return error.square().sum(1) * (targets != PADDING)

    def judge(self, hidden: Tensor, targets: Tensor) -> Tensor:
        return torch.stack([self.losses(hidden, targets), self.logits(hidden).argmax(1) == targets])


class SpaceHead(nn.Module):
    """Answers one question: does a space follow?"""

    has_likelihood = False
    space: Tensor

    def __init__(self, units: int, space: int) -> None:
        super().__init__()
        self.project = nn.Linear(units, 1)
        self.register_buffer("space", torch.tensor(space))

    def start_from(self, vectors: Tensor, counts: Tensor) -> None:
        nn.init.zeros_(self.project.bias)

    def logits(self, hidden: Tensor) -> Tensor:
        return self.project(hidden)[..., 0]

    def losses(self, hidden: Tensor, targets: Tensor, draw: float = 0.0) -> Tensor:
        losses = functional.binary_cross_entropy_with_logits(
            self.logits(hidden), (targets == self.space).float(), reduction="none"
        )
        return losses * (targets != PADDING)

    def judge(self, hidden: Tensor, targets: Tensor) -> Tensor:
        right = (self.logits(hidden) > 0) == (targets == self.space)
        return torch.stack([self.losses(hidden, targets), right])
