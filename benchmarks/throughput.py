"""Tokens a second: training beside a bare torch loop, and writing beside the peer's script.

    python benchmarks/throughput.py PROJECT [--peer EXAMPLES_CHECKOUT] [--model NAME] [--rounds N]

PROJECT has been through `dvc repro`. Keep the machine idle.
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import torch
from gpu_checks import job_like

import rnnscope
from rnnscope import layout
from rnnscope.hardware import approximate, has_fast_bfloat16
from rnnscope.model.model import Model
from rnnscope.model.options import Sampling
from rnnscope.model.sampling import sample_tokens
from rnnscope.training.fit import fit
from rnnscope.training.history import History
from rnnscope.training.job import Job
from rnnscope.training.optimizer import MuonAndAdam

TRAINED_TOKENS = 500_000
WRITTEN_TOKENS = 3000
CPU = torch.device("cpu")


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def shortened(job: Job) -> Job:
    """A short run that gives validation the same share of its tokens as the whole run does."""
    val_tokens = max(1, job.train.val_tokens * TRAINED_TOKENS // job.train.tokens)
    return replace(job, train=replace(job.train, tokens=TRAINED_TOKENS, val_tokens=val_tokens))


def with_lightning(job: Job) -> float:
    with TemporaryDirectory() as scratch:
        position = fit(job, Path(scratch)).position
    return position.tokens / position.seconds


def bare_loop(job: Job) -> float:
    """The same network and optimizer, on batches made beforehand."""
    network, batches = job.first_network(), [job.batches[step] for step in range(job.steps)]
    optimizer, state = MuonAndAdam(network), network.stack.zero_state(len(batches[0].fresh))
    started = time.perf_counter()
    for step, batch in enumerate(batches):
        optimizer.schedule(step / len(batches))
        with approximate(CPU):
            loss, contrast_loss, state = network.objective(batch, state.detach().float())
        optimizer.zero_grad()
        ((loss + job.model.grow * contrast_loss) / batch.targets_in_step).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), job.train.clip)
        optimizer.step()
    return sum(batch.tokens_in_step for batch in batches) / (time.perf_counter() - started)


def operations_per_token(job: Job) -> int:
    """In matrix products: each weight multiplies and adds once forward, and twice backward."""
    network = job.first_network()
    weights = sum(weight.numel() for weight in network.stack.parameters())
    weights += sum(weight.numel() for weight in network.head.project.parameters())
    compared = job.train.negatives if len(network.head.inclusion) else len(network.head.vectors)
    return 6 * (weights + compared * network.head.vectors.shape[1])


def peak_operations_per_second(size: int = 2048) -> float:
    matrix = torch.randn(size, size).to(torch.bfloat16 if has_fast_bfloat16(CPU) else torch.float32)
    return 2 * size**3 / min(timed(lambda: matrix @ matrix) for _ in range(10))


def our_writing(model: Model, samples: int) -> float:
    steps = sample_tokens(model.network, [], range(samples), Sampling(WRITTEN_TOKENS), [])
    return samples * WRITTEN_TOKENS / timed(lambda: [tokens for tokens, _ in steps])


def peer_writing(model: Model, checkout: Path) -> float:
    """Its generate.py on a network of our size. A run of one token gives the start-up to deduct."""
    folder, params = checkout.resolve() / "word_language_model", model.network.params
    words, size = model.network.embedding.weight.shape
    sys.path.insert(0, str(folder))
    network = __import__("model").RNNModel("LSTM", words, size, params.units, params.layers, 0)
    with TemporaryDirectory() as scratch:
        torch.save(network, Path(scratch, "model.pt"))
        for name in ("train.txt", "valid.txt", "test.txt"):
            Path(scratch, name).write_text(" ".join(map(str, range(words - 1))))

        def run(length: int) -> float:
            command = [sys.executable, folder / "generate.py", "--data=.", f"--words={length}"]
            return timed(lambda: subprocess.check_output(command, cwd=scratch))

        run(1)  # warms the file cache
        return 3 * WRITTEN_TOKENS / (run(3 * WRITTEN_TOKENS + 1) - run(1))


def one_round(job: Job, model: Model, checkout: Path | None) -> dict[str, float]:
    """Each ratio is of two runs that follow each other, as a machine's speed drifts."""
    training, bare = with_lightning(job), bare_loop(job)
    share_of_peak = training * operations_per_token(job) / peak_operations_per_second()
    figures = {
        "training": training,
        "training, % of a bare loop": 100 * training / bare,
        "training, % of the peak": 100 * share_of_peak,
    }
    peer = peer_writing(model, checkout) if checkout else None
    for samples in (1, 64):
        figures[f"writing {samples}"] = speed = our_writing(model, samples)
        if peer:
            figures[f"writing {samples}, times the peer"] = speed / peer
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--model", default="lstm")
    parser.add_argument("--peer", type=Path, help="a checkout of github.com/pytorch/examples")
    parser.add_argument("--rounds", type=int, default=5)
    parser.set_defaults(units=None, tokens=None, accelerator="cpu")
    options = parser.parse_args()
    paths = layout.ModelPaths(options.model)
    job = shortened(job_like(History.load(options.project / paths.trained), options))
    model = rnnscope.load(options.project / paths.model)
    rounds = [one_round(job, model, options.peer) for _ in range(options.rounds)]
    print("| Figure | Median | Range |")
    for name in rounds[0]:
        values = [figures[name] for figures in rounds]
        print(f"| {name} | {median(values):,.1f} | {min(values):,.1f} to {max(values):,.1f} |")


if __name__ == "__main__":
    main()
