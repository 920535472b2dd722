"""Muon for the matrices and Adam for the rest, as one optimizer.

torch.optim.Muon always works in bfloat16, which many laptops only emulate, and Lightning scales
and clips gradients for a single optimizer only.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from rnnscope.hardware import has_fast_bfloat16
from rnnscope.networks.language_model import LanguageModel

MOMENTUM = 0.95
NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)  # Jordan et al., 2024
ITERATIONS = 5
WARM_UP = 0.02  # share of the run


class MuonAndAdam(torch.optim.AdamW):
    def __init__(self, network: LanguageModel) -> None:
        params = network.params
        trained = {name: p for name, p in network.named_parameters() if p.requires_grad}
        matrices = [
            trained.pop(name)
            for name, p in list(trained.items())
            if p.ndim == 2 and not name.startswith(("embedding", "head"))
        ]
        groups = [
            {"params": list(trained.values()), "peak": params.lr, "weight_decay": 0, "muon": False},
            {
                "params": matrices,
                "peak": params.matrix_lr or params.lr,
                "weight_decay": params.weight_decay,
                "muon": params.matrix_lr is not None,
            },
        ]
        super().__init__(groups, betas=(0.9, 0.99), fused=True)
        # Fused Adam offers to unscale gradients itself, too late for clipping and for Muon.
        self._step_supports_amp_scaling = False

    def schedule(self, done: float) -> None:
        """Rates for when the share `done` of the run has passed: up quickly, then down to 0."""
        for group in self.param_groups:
            group["lr"] = group["peak"] * min(0.1 + done / WARM_UP, max(1 - done, 0.001))

    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        loss = closure() if closure else None
        for group in self.param_groups:
            for matrix in group["params"] if group["muon"] else ():
                self._muon(matrix, group["lr"], group["weight_decay"])
        super().step()
        return loss

    @torch.no_grad()
    def _muon(self, matrix: Tensor, rate: float, decay: float) -> None:
        gradient, state = matrix.grad, self.state[matrix]
        if gradient is None:
            return
        if not state:
            state.update(step=torch.zeros(()), momentum=torch.zeros_like(matrix))
        state["momentum"].lerp_(gradient, 1 - MOMENTUM)
        update = orthogonalized(gradient.lerp(state["momentum"], MOMENTUM))
        # This scale gives the update the same size as Adam's, so that rates carry over.
        matrix.mul_(1 - rate * decay).add_(update, alpha=-rate * 0.2 * max(matrix.shape) ** 0.5)
        matrix.grad = None  # so that Adam passes it over


def orthogonalized(matrix: Tensor) -> Tensor:
    """`matrix` with all its singular values moved close to 1."""
    rows, columns = matrix.shape
    if rows < columns:
        return orthogonalized(matrix.T).T
    x = matrix / matrix.norm().clamp(min=1e-12)
    x = x.bfloat16() if has_fast_bfloat16(matrix.device) else x
    # Taken together, the steps touch a tall matrix only twice. In bfloat16 their errors would grow.
    together = ITERATIONS if x.dtype != torch.bfloat16 and rows >= 2 * columns else 1
    for _ in range(ITERATIONS // together):
        x = x @ _newton_schulz(x.T @ x, together)
    return x


def _newton_schulz(gram: Tensor, steps: int) -> Tensor:
    """What `steps` steps multiply x by, worked out from `gram` = x.T @ x alone."""
    a, b, c = NEWTON_SCHULZ
    factor = torch.addmm(gram, gram, gram, beta=b, alpha=c)
    factor.diagonal().add_(a)
    return factor if steps == 1 else factor @ _newton_schulz(factor @ gram @ factor, steps - 1)
