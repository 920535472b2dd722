"""How much sooner than PyTorch's language-model example does rnnscope reach that example's loss?

    python benchmarks/time_to_quality.py EXAMPLES_CHECKOUT WORK_FOLDER [--corpus NAME]...

Each finished run is kept in WORK_FOLDER/results.json and not repeated. Keep the machine idle.
"""

import argparse
import json
import math
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import peer
from corpora import CORPORA, write_corpus
from matplotlib.figure import Figure

from rnnscope.files import read_json, write_json

RESULTS = "results.json"
DEFAULT_FLAGS = {"word": "--tied", "char": ""}
ADAM = "--use-optimizer --clip 1 --nlayers 1"
TUNINGS = {
    "word": [
        f"--tied {ADAM} --lr 0.006 --dropout 0.1",
        "--tied --nlayers 1 --dropout 0.1",
    ],
    "char": [
        f"{ADAM} --lr 0.003 --dropout 0 --emsize 32 --nhid 256 --batch_size 64",
        "--nlayers 1 --lr 5 --dropout 0 --emsize 32 --nhid 256",
    ],
}
# Shares of the peer's time, tried in turn until one reaches its loss.
BUDGETS = (0.02, 0.03, 0.045, 0.06, 0.075, 0.09, 0.11, 0.135, 0.16, 0.25, 0.5)
WHOLE_TIME = 0.95  # leaves room for Word2vec and the start-up
SECONDS_TICKS = (30, 100, 300, 1000)

Runs = dict[str, peer.Curve]


def train_ours(text: Path, seconds: int) -> peer.Curve:
    """The wall clock from tokens to trained weights, and those weights' exact validation loss."""
    project = text.parent / "project"
    shutil.rmtree(project, ignore_errors=True)
    settings = ["--set=tokens.level=whitespace", f"--set=train.max_seconds={seconds}"]

    def run(*command: object, folder: Path | None = project) -> None:
        subprocess.run(list(map(str, command)), cwd=folder, check=True, stdout=sys.stderr)

    run("rnnscope", "init", project, "--corpus", text, *settings, folder=None)
    run("dvc", "repro", "tokenize")
    started = time.monotonic()
    run("dvc", "repro", "train@lstm")
    elapsed = time.monotonic() - started
    run("dvc", "repro", "evaluate@lstm")
    return [(elapsed, read_json(project / "reports/lstm/metrics.json")["val"]["loss"])]


def measure(name: str, options: argparse.Namespace) -> Runs:
    level, text, path = CORPORA[name].level, options.work / name / "text", options.work / RESULTS
    write_corpus(CORPORA[name], text)
    results = read_json(path) if path.exists() else {}
    runs: Runs = results.setdefault(name, {})

    def once(label: str, train: Callable[..., peer.Curve], *arguments: object) -> peer.Curve:
        if label not in runs:
            runs[label] = train(*arguments)
            write_json(path, results)
        return runs[label]

    defaults = once("peer", peer.train, options.checkout, text, DEFAULT_FLAGS[level])
    target = min(loss for _, loss in defaults)
    quickest = whole = peer.seconds_to(target, defaults)
    for seconds in (round(share * whole) for share in BUDGETS):
        if once(f"ours {seconds}", train_ours, text, seconds)[0][1] <= target:
            break
    for flags in TUNINGS[level][: options.tunings]:
        tuned = once(f"tuned {flags}", peer.train, options.checkout, text, flags, target, quickest)
        quickest = min(quickest, peer.seconds_to(target, tuned))
    if options.whole_time:
        once(f"ours {round(WHOLE_TIME * whole)}", train_ours, text, round(WHOLE_TIME * whole))
    return runs


def joined(runs: Runs, side: str) -> peer.Curve:
    return sorted(
        tuple(p) for label, curve in runs.items() if label.startswith(side) for p in curve
    )


def summary(runs: Runs) -> dict[str, float | None]:
    target = min(loss for _, loss in runs["peer"])
    seconds = {s: peer.seconds_to(target, joined(runs, s)) for s in ("peer", "tuned", "ours")}
    figures = {
        "target_loss": target,
        **{f"{side}_seconds": value for side, value in seconds.items()},
        "times_sooner": seconds["peer"] / seconds["ours"],
        "times_sooner_than_tuned": seconds["tuned"] / seconds["ours"],
        "our_last_loss": joined(runs, "ours")[-1][1],
    }
    return {key: round(x, 3) if math.isfinite(x) else None for key, x in figures.items()}


def plot(results: dict[str, Runs], path: Path) -> None:
    figure = Figure((4 * len(results), 3.6), layout="constrained")
    for (name, runs), axes in zip(
        results.items(), figure.subplots(1, len(results), squeeze=False)[0], strict=True
    ):
        axes.plot(*zip(*joined(runs, "ours"), strict=True), "o-", label="rnnscope, a run a point")
        axes.plot(*zip(*runs["peer"], strict=True), "s-", label="peer's defaults")
        tuned = [curve for label, curve in runs.items() if label.startswith("tuned")]
        for number, curve in enumerate(tuned):
            label = None if number else "peer, tuned"
            axes.plot(*zip(*curve, strict=True), "^--", color="grey", label=label)
        axes.axhline(summary(runs)["target_loss"], color="black", linewidth=0.6)
        axes.set(title=name, xlabel="seconds", ylabel="validation loss, nats", xscale="log")
        axes.set_xticks(SECONDS_TICKS, map(str, SECONDS_TICKS))
        axes.minorticks_off()
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="of github.com/pytorch/examples")
    parser.add_argument("work", type=Path)
    parser.add_argument("--corpus", action="append", choices=CORPORA)
    parser.add_argument("--tunings", type=int, help="how many of the peer's tunings to try")
    parser.add_argument("--no-whole-time", dest="whole_time", action="store_false")
    options = parser.parse_args()
    results = {name: measure(name, options) for name in options.corpus or CORPORA}
    plot(results, options.work / "time-to-quality.png")
    print(json.dumps({name: summary(runs) for name, runs in results.items()}, indent=1))


if __name__ == "__main__":
    main()
