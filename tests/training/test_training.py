import itertools
import random

import numpy as np
import pytest
import torch

import rnnscope
from rnnscope import UserError
from rnnscope.corpus.store import load_corpus
from rnnscope.text.tokens import PADDING, Spans
from rnnscope.text.windows import Windows
from rnnscope.training.batches import WindowOrder
from rnnscope.training.history import doubling
from rnnscope.training.optimizer import orthogonalized

SHORT = {"train.tokens": 30_000}


def test_no_test_document_reaches_the_vocabulary_the_vectors_or_the_weights(
    finished, reviews, tmp_path
):
    corpus = load_corpus(finished.folder / "data/splits")
    held = {document.text for document in corpus.documents() if document.split == "test"}
    # Of the same length, so that the split stays as it was.
    rows = [
        row | {"text": row["text"].replace("The", "Zzz")} if row["text"] in held else row
        for row in reviews()
    ]
    project = finished.copy(tmp_path)
    project.write("data/raw/reviews.jsonl", rows)
    project.prepare().run("train")

    def same(name):
        return (tmp_path / "data" / name).read_bytes() == (
            finished.folder / "data" / name
        ).read_bytes()

    assert not same("tokens/test.ids")
    assert same("tokens/tokenizer.json") and same("word2vec/vectors.npy") and same("contrasts.npy")
    assert project.weights() == finished.weights()


def test_a_lane_reads_on_where_it_stopped_unless_its_state_is_reset():
    lengths = np.random.default_rng(0).integers(1, 60, 200)
    documents = Spans.of([[2] * length for length in lengths])
    order = WindowOrder(Windows.over(documents, 8, carry=True), True, 64, seed=0)
    steps = [order.at(step) for step in range(-(-int((-(-documents.lengths // 8)).sum()) // 8))]
    for before, now in itertools.pairwise(steps):
        assert np.all(now.fresh | (now.spans.starts == before.spans.starts + 8))
        assert np.all(now.fresh | (now.sequences == before.sequences))
    seen = {
        start + k
        for rows in steps
        for start, targets in zip(rows.spans.starts, rows.spans.padded(8)[1], strict=True)
        for k in np.flatnonzero(targets != PADDING)
    }
    assert seen == set(range(documents.tokens))


def test_muons_update_is_near_the_orthogonal_factor():
    torch.manual_seed(0)
    matrix = torch.randn(64, 16) * torch.logspace(0, -1, 16)
    left, _, right = torch.linalg.svd(matrix, full_matrices=False)
    turned = left.T @ orthogonalized(matrix).float() @ right.T
    torch.testing.assert_close(turned, torch.eye(16), atol=0.35, rtol=0)


@pytest.mark.parametrize("shape", [(64, 16), (16, 64), (16, 16)])
@pytest.mark.parametrize(("bfloat16", "error"), [(False, 0.002), (True, 0.15)])
def test_muon_applies_its_polynomial_to_each_singular_value(monkeypatch, shape, bfloat16, error):
    monkeypatch.setattr("rnnscope.training.optimizer.has_fast_bfloat16", lambda _: bfloat16)
    torch.manual_seed(0)
    left, _, right = torch.linalg.svd(torch.randn(shape), full_matrices=False)
    values = torch.cat([torch.logspace(0, -3, 14), torch.zeros(2)])
    update = orthogonalized(left * values @ right).float()
    values /= values.norm()
    for _ in range(5):
        values = 3.4445 * values - 4.775 * values**3 + 2.0315 * values**5
    expected = left * values @ right
    assert (update - expected).norm() < error * expected.norm()


@pytest.mark.parametrize("rate", [1e4, 1e30])
def test_a_loss_that_explodes_stops_with_advice_and_saves_no_model(prepared, tmp_path, rate):
    project = prepared.copy(tmp_path).set(SHORT | {"models.lstm.lr": rate})
    with pytest.raises(UserError, match=r"no model was saved\. Lower models\.lstm\.lr"):
        project.run("train")
    assert not (tmp_path / "data/trained/lstm").exists()


def test_the_best_checkpoint_is_the_one_kept(new_project):
    draw = random.Random(0)
    noise = [{"text": " ".join(f"w{draw.randrange(50)}" for _ in range(20))} for _ in range(40)]
    settings = {"train.max_epochs": 25, "train.validations": 10, "models.lstm.units": 64}
    project = new_project(settings, {"noise.jsonl": noise}).prepare().run("train", "evaluate")
    curve = project.json("data/trained/lstm/history.json")["curve"]
    losses = [point["value"] for point in curve if point["name"] == "val_loss"][1:]
    assert min(losses) < losses[-1] - 0.1  # it went on to learn the noise by heart
    assert project.json("reports/lstm/metrics.json")["val"]["loss"] == pytest.approx(min(losses))


def test_a_time_budget_replaces_the_token_budget(prepared, tmp_path):
    project = prepared.copy(tmp_path).set({"train.tokens": 1, "train.max_seconds": 1}).run("train")
    assert project.json("data/trained/lstm/history.json")["steps"] > 1
    assert project.json("reports/lstm/run.json")["validated_at_seconds"][-1] >= 1


def test_more_gpus_than_exist_is_a_clear_error(prepared, tmp_path):
    project = prepared.copy(tmp_path).set({"train.accelerator": "gpu", "train.devices": 99})
    with pytest.raises(UserError, match="asks for 99 GPU"):
        project.run("train")


@pytest.mark.parametrize(("vocabulary", "unknown"), [("extend", []), ("keep", ["book"])])
def test_training_continues_from_a_model(finished, new_project, reviews, vocabulary, unknown):
    rows = [row | {"text": row["text"].replace("film", "book")} for row in reviews(seed=1)]
    base = {"base.model": str(finished.folder / "data/models/lstm"), "base.vocabulary": vocabulary}
    project = new_project(SHORT | base | {"word2vec.size": 5}, {"books.jsonl": rows})
    project.prepare().run("train")
    assert rnnscope.load(project.folder / "data/trained/lstm").unknown("the book film") == unknown
    first = [
        p.json("data/trained/lstm/history.json")["curve"][0]["value"] for p in (project, finished)
    ]
    assert first[0] < first[1] - 0.5


@pytest.mark.parametrize("attention", [True, False])
def test_a_translator_learns_a_word_for_word_code(new_project, attention):
    draw, code = (
        random.Random(0),
        dict(zip("abcdef", ["я", "ты", "он", "мы", "вы", "они"], strict=True)),
    )
    sources = [draw.choices("abcdef", k=draw.randint(2, 5)) for _ in range(1500)]
    files = {
        "pairs.xx": "".join(" ".join(words) + "\n" for words in sources),
        "pairs.ru": "".join(" ".join(map(code.get, words)) + "\n" for words in sources),
    }
    model = {"outputs": "delayed", "attention": attention, "units": 48, "memory": 0, "lr": 0.01}
    settings = {"corpus.pair": "xx-ru", "models": {"lstm": model}, "train.max_epochs": 15}
    project = new_project(settings, files).prepare().run("train", "evaluate", "neuron")
    assert project.json("reports/lstm/metrics.json")["test"]["bleu"] > 80
    translator = rnnscope.load(project.folder / "data/models/lstm")
    assert translator.translate(["f a c", "", "b d e"]) == ["они я он", "", "ты мы вы"]
    with pytest.raises(UserError, match="rnnscope translate"):
        translator.generate()


def test_every_kind_of_output_learns_from_a_running_text(new_project, reviews):
    book = "\n\n".join(row["text"] for row in reviews(200))
    small = {"units": 16, "t": 8, "memory": 0, "lr": 0.02}
    models = {
        "space": small | {"outputs": "last", "carry": False, "t": 3},
        "windows": small | {"carry": False},
        "vectors": small | {"head": "vectors"},
        "squared": small | {"head": "squared"},
    }
    settings = {"tokens.level": "char", "models": models, "train.tokens": 60_000}
    project = new_project(settings, {"book.txt": book}).prepare().run("train", "evaluate", "neuron")
    for name in models:
        metrics = project.json(f"reports/{name}/metrics.json")
        assert metrics["test"]["accuracy"] > metrics["baselines"][0]["test"]["accuracy"] + 0.05
    # A model without a carried state writes as if the prompt's last t characters were all.
    windows = rnnscope.load(project.folder / "data/models/windows")
    ends = [windows.generate(f"{start} music is ", length=30)[0][-30:] for start in ("The", "ёёё")]
    assert ends[0] == ends[1]


@pytest.mark.parametrize(
    ("saved", "kept"),
    [
        ([0, 10, 30, 101, 199, 300, 400, 500, 700, 800, 900], [0, 10, 30, 101, 199, 400, 800, 900]),
        ([0, 5], [0, 5]),
    ],
)
def test_snapshots_are_kept_at_both_ends_and_as_the_tokens_double(saved, kept):
    assert doubling(saved) == kept
