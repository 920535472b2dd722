"""`rnnscope score`: each document's loss, and the neuron's reading of it."""

import math
import os
import sys
from dataclasses import asdict
from itertools import tee
from pathlib import Path
from typing import Annotated

import typer

from rnnscope.cli.models import ModelName, open_model
from rnnscope.cli.output import AsJsonLines, show, show_json, show_styled
from rnnscope.cli.reading import Encoding, TextColumn, reading_params
from rnnscope.corpus.cleaning import excerpt

COLOURED_CHARACTERS = 20_000
# oneDNN and torch would keep a kernel for each new shape of batch, and so grow with the file.
KERNEL_CACHES = {"ONEDNN_PRIMITIVE_CACHE_CAPACITY": "16", "LRU_CACHE_CAPACITY": "16"}


def score(
    path: Annotated[Path, typer.Argument(help="A file, a folder or an archive.")],
    model: ModelName = None,
    as_json: AsJsonLines = False,
    text_column: TextColumn = None,
    encoding: Encoding = None,
) -> None:
    """Give each document's loss, and the neuron's reading of it."""
    from rnnscope.corpus.readers import read_corpus
    from rnnscope.hardware import keep_freed_memory
    from rnnscope.model.colouring import coloured_ansi
    from rnnscope.progress import say

    os.environ.update(KERNEL_CACHES | os.environ)
    keep_freed_memory()
    reader = open_model(model)
    reading = reading_params(text_column=text_column, encoding=encoding)
    verbatim = reader.tokenizer.level == "whitespace"
    corpus = read_corpus(path, reading, verbatim=verbatim, labels=False)
    texts, scored = tee(document.text for document in corpus.documents())
    in_colour = reader.neuron and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    for text, result in zip(texts, reader.scores(scored), strict=True):
        if as_json:
            show_json(asdict(result))
            continue
        figures = f"perplexity {math.exp(result.loss / result.tokens):7,.1f}"
        if result.sentiment is not None:
            figures = f"{result.sentiment:4.0%} positive  {figures}"
        if in_colour:
            seen = reader.activations(text[:COLOURED_CHARACTERS])
            assert seen.tones is not None
            show_styled(f"{figures}\n{coloured_ansi(seen.tokens, seen.tones.tolist())}\n")
        else:
            show(f"{figures}  {excerpt(text, 60)}")
    for name, fact in corpus.facts.items():
        if "skipped" in fact:
            say(f"{name}: {fact}")
