"""Each stage's time and memory on a corpus, and on one ten times its size.

    python benchmarks/scaling.py WORK_FOLDER [--megabytes 50] [--labelled] [--stages STAGE...]
        [--score]

The text is the default reviews, with their words shuffled so that no line repeats. Linux or macOS.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import time
from itertools import cycle
from pathlib import Path

from rnnscope.corpus.settings import CorpusParams
from rnnscope.corpus.sources import open_corpus
from rnnscope.project.presets import params_text

STAGES = ["download", "tokenize", "window", "word2vec", "contrasts"]
STAGES += ["train", "evaluate", "neuron", "report"]
MODEL_STAGES = ("window", "train", "evaluate", "neuron")
SHAPES = {
    "in lines": ("text.txt", lambda text, label: f"{text}\n"),
    "in one line": ("text.txt", lambda text, label: f"{text} "),
    "labelled": ("text.jsonl", lambda **row: json.dumps(row) + "\n"),
}
SETTINGS = {
    "corpus.source": None,
    "word2vec.tokens": 2_000_000,
    "train.tokens": 500_000,
    "models": {"lstm": {}},
}


def write_text(folder: Path, megabytes: int, shape: str) -> None:
    reviews = list(open_corpus(CorpusParams(source="imdb")).documents())
    (name, row), shuffle = SHAPES[shape], random.Random(0).shuffle
    shuffle(reviews)  # they come sorted by label
    folder.mkdir(parents=True)
    with (folder / name).open("wb") as file:
        for review in cycle(reviews):
            shuffle(words := review.text.split())
            file.write(row(text=" ".join(words), label=review.label).encode())
            if file.tell() >= megabytes * 10**6:
                return


def run_stage(stage: str, project: Path) -> str:
    model = ["lstm"] if stage in MODEL_STAGES else []
    command = [sys.executable, "-m", "rnnscope.stages", stage, *model]
    if stage == "score":
        command = ["rnnscope", "score", "data/raw"]
    started = time.monotonic()
    process = subprocess.Popen(command, cwd=project, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{stage} failed.")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return f"{time.monotonic() - started:.1f} s, {megabytes:,.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--megabytes", type=int, default=50)
    parser.add_argument("--labelled", action="store_true", help="reviews, not running text")
    parser.add_argument("--stages", nargs="+", default=STAGES, choices=STAGES)
    parser.add_argument("--score", action="store_true", help="then score all the text: slow")
    options = parser.parse_args()
    stages = options.stages + ["score"] * options.score
    size, usual = options.megabytes, "labelled" if options.labelled else "in lines"
    texts = [(size, usual), (10 * size, usual)]
    if not options.labelled:
        texts.append((size, "in one line"))
    print("| Text |", " | ".join(stages), "|")
    for megabytes, shape in texts:
        project = options.work / "scaling"
        shutil.rmtree(project, ignore_errors=True)
        write_text(project / "data/raw", megabytes, shape)
        (project / "data/base").mkdir()
        (project / "params.yaml").write_text(params_text("imdb", SETTINGS), "utf-8")
        cells = [run_stage(stage, project) for stage in stages]
        print(f"| {megabytes} MB {shape} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
