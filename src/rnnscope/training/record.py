"""A training run from start to record: one at a time, resumable, and stored only when whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from rnnscope.files import write_bytes
from rnnscope.model.model import Model
from rnnscope.model.store import save_model
from rnnscope.progress import say
from rnnscope.training.history import History, Point, doubling, snapshot_path, snapshots
from rnnscope.training.job import Job
from rnnscope.training.origin import Origin

if TYPE_CHECKING:
    from rnnscope.training.fit import Fitted

RANK_VARIABLES = ("RANK", "LOCAL_RANK", "SLURM_PROCID")  # in the order that Lightning reads them


def is_first_process() -> bool:
    """The whole program runs once for each device, and only the first may write."""
    return next((os.environ[name] for name in RANK_VARIABLES if name in os.environ), "0") == "0"


@contextmanager
def checkpoint_folder(folder: Path) -> Iterator[None]:
    """Keep other runs out of `folder`, and remove it once the run has succeeded."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder.with_suffix(".lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        say("Another run is training this very model. Waiting for it to end.")
        lock.acquire()
    try:
        yield
        for checkpoint in folder.glob("*.ckpt"):  # first: one without its snapshots can't resume
            checkpoint.unlink()
        shutil.rmtree(folder, ignore_errors=True)
    finally:
        lock.release()


def save_trained(job: Job, origin: Origin, fitted: "Fitted", source: Path, folder: Path) -> History:
    """Write the model, its history, and the snapshots that training left in `source`."""
    shutil.rmtree(folder, ignore_errors=True)
    position, tokens = fitted.position, job.tokens
    weights = sum(weight.numel() for weight in fitted.network.parameters())
    curve = [Point(*point) for point in position.curve]
    history = History(origin, weights, position.step, position.tokens, position.best_step, curve)
    kept = doubling([point.tokens for point in history.series("val_loss")])
    for seen, path in snapshots(source).items():
        if seen in kept:
            write_bytes(snapshot_path(folder, seen), path.read_bytes())
    history.save(folder)
    save_model(Model(fitted.network, tokens.tokenizer, tokens.kind, tokens.facts["masked"]), folder)
    return history
