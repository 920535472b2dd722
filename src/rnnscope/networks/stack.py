"""The recurrent layers that every network here is built on.

A state is one tensor, [layers, parts, batch, units]. Part 0 is the hidden state; an LSTM has its
cell state as part 1.
"""

from operator import attrgetter
from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn import functional

Cell = Literal["rnn", "gru", "lstm"]
Wiring = Literal["stacked", "transition", "feedback"]
Part = Literal["hidden", "cell"]
PARTS: tuple[Part, ...] = ("hidden", "cell")

_IN_CELL_ORDER = attrgetter("weight_ih_l0", "weight_hh_l0", "bias_ih_l0", "bias_hh_l0")
_FUSED = {"rnn": nn.RNN, "gru": nn.GRU, "lstm": nn.LSTM}


class RecurrentStack(nn.Module):
    """Layers of one kind of cell, wired in one of three ways.

    stacked: each layer reads the one below, and its own state from the slice before.
    transition: one state passes through all the layers of a slice, and on to the next slice.
    feedback: as stacked, and each layer also reads the other layers of the slice before.
    """

    def __init__(
        self,
        cell: Cell,
        inputs: int,
        units: int,
        layers: int = 1,
        wiring: Wiring = "stacked",
        dropout: float = 0.0,
    ) -> None:
        super().__init__()
        self.cell, self.units, self.dropout = cell, units, dropout
        self.wiring = wiring if layers > 1 else "stacked"
        self.parts = 2 if cell == "lstm" else 1
        below = inputs if self.wiring == "transition" else units
        beside = units * (layers - 1) if self.wiring == "feedback" else 0
        self.layers = nn.ModuleList(
            _FUSED[cell]((below if depth else inputs) + beside, units, batch_first=True)
            for depth in range(layers)
        )

    @torch.no_grad()
    def remember(self, steps: int) -> None:
        """Start the gates so that units forget over 2 to `steps` steps (chrono initialization)."""
        if self.cell == "rnn" or steps < 2:
            return
        for layer in self.layers:
            _, _, bias, second_bias = _weights(layer)
            keep = torch.empty(self.units).uniform_(1, steps - 1).log()
            second_bias.zero_()
            gates = bias.view(-1, self.units)
            gates[1] = keep  # the LSTM's forget gate, the GRU's update gate
            if self.cell == "lstm":
                gates[0] = -keep

    def zero_state(self, batch: int) -> Tensor:
        return next(self.parameters()).new_zeros(len(self.layers), self.parts, batch, self.units)

    def forward(self, inputs: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        """[batch, time, inputs] to the top layer's outputs [batch, time, units] and the state."""
        if self.wiring != "stacked":
            states = self.trace(inputs, state)
            return states[:, -1, 0].transpose(0, 1), states[-1]
        finals = []
        for depth, layer in enumerate(self.layers):
            inputs, final = self._fused(layer, self._dropped(inputs, depth), state[depth])
            finals.append(final)
        return inputs, torch.stack(finals)

    def step(self, inputs: Tensor, state: Tensor) -> Tensor:
        """The state after one more slice; `inputs` is [batch, inputs]."""
        new: list[Tensor] = []
        for depth, layer in enumerate(self.layers):
            if self.wiring == "transition":
                read, before = inputs, new[-1] if new else state[-1]
            else:
                read, before = self._dropped(new[-1][0] if new else inputs, depth), state[depth]
            if self.wiring == "feedback":
                others = [hidden for other, hidden in enumerate(state[:, 0]) if other != depth]
                read = torch.cat([read, *others], dim=1)
            new.append(self._cell(layer, read, before))
        return torch.stack(new)

    def trace(self, inputs: Tensor, state: Tensor) -> Tensor:
        """The state after every slice: [time, layers, parts, batch, units]."""
        states = []
        for slice_inputs in inputs.unbind(1):
            state = self.step(slice_inputs, state)
            states.append(state)
        return torch.stack(states)

    def _dropped(self, inputs: Tensor, depth: int) -> Tensor:
        return functional.dropout(inputs, self.dropout, self.training) if depth else inputs

    def _fused(self, layer: nn.Module, inputs: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        state = state.contiguous()
        if self.cell != "lstm":
            return layer(inputs, state)
        outputs, final = layer(inputs, (state[:1], state[1:]))
        return outputs, torch.cat(final)

    def _cell(self, layer: nn.Module, inputs: Tensor, state: Tensor) -> Tensor:
        if self.cell == "lstm":
            return torch.stack(torch.lstm_cell(inputs, state.unbind(), *_weights(layer)))
        cell = torch.gru_cell if self.cell == "gru" else torch.rnn_tanh_cell
        return cell(inputs, state[0], *_weights(layer))[None]


def _weights(layer: nn.Module) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    return _IN_CELL_ORDER(layer)
