"""What a training run leaves behind, besides its weights."""

from dataclasses import asdict, dataclass
from pathlib import Path

from rnnscope.errors import UserError
from rnnscope.files import read_json, write_json
from rnnscope.training.origin import Origin

FORMAT = 1
HISTORY, SNAPSHOTS = "history.json", "snapshots"
SNAPSHOT_GROWTH = 1.9  # a little under 2, as steps differ in their tokens


@dataclass(frozen=True)
class Point:
    step: int
    tokens: int
    name: str  # train_loss, contrast_loss or val_loss
    value: float


@dataclass(frozen=True)
class History:
    origin: Origin
    weights: int
    steps: int
    tokens: int
    best_step: int
    curve: list[Point]

    def save(self, folder: Path) -> None:
        write_json(folder / HISTORY, {"format": FORMAT, **asdict(self)})

    @classmethod
    def load(cls, folder: Path) -> "History":
        stored = read_json(folder / HISTORY)
        if stored.pop("format") > FORMAT:
            raise UserError(f"{folder / HISTORY} has a newer format. Upgrade rnnscope.")
        curve = [Point(**point) for point in stored["curve"]]
        return cls(**stored | {"origin": Origin(**stored["origin"]), "curve": curve})

    def series(self, name: str) -> list[Point]:
        return [point for point in self.curve if point.name == name]

    def validation_table(self) -> str:
        """As CSV, for `dvc plots`. The untrained network's loss would flatten the rest."""
        rows = (f"{point.tokens},{point.value:.5f}\n" for point in self.series("val_loss")[1:])
        return "tokens,val_loss\n" + "".join(rows)


def snapshot_path(folder: Path, tokens: int) -> Path:
    """The embedding and the stack after `tokens` tokens of training, for the emergence curve."""
    return folder / SNAPSHOTS / f"{tokens:013}.safetensors"


def doubling(tokens: list[int]) -> list[int]:
    """The snapshots worth keeping: change slows with time, so the tokens double between them."""
    kept = tokens[:1]
    for seen in tokens[1:]:
        if seen >= SNAPSHOT_GROWTH * kept[-1] or seen == tokens[-1]:
            kept.append(seen)
    return kept


def snapshots(folder: Path) -> dict[int, Path]:
    return {int(path.stem): path for path in sorted(folder.glob(f"{SNAPSHOTS}/[0-9]*"))}
