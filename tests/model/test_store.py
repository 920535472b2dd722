import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rnnscope
from rnnscope.model.store import save_model

FORMAT_1 = Path(__file__).parent / "format-1"


def test_a_model_of_format_1_still_gives_its_results():
    model = rnnscope.load(FORMAT_1)
    expected = json.loads((FORMAT_1.parent / "format-1.json").read_text(encoding="utf-8"))
    (score,) = model.score(expected["text"])
    assert (score.loss, score.sentiment) == pytest.approx(
        (expected["loss"], expected["sentiment"]), rel=1e-4
    )


def test_a_loaded_model_saves_the_weights_that_it_was_given(tmp_path):
    save_model(rnnscope.load(FORMAT_1), tmp_path)
    name = "weights.safetensors"
    assert (tmp_path / name).read_bytes() == (FORMAT_1 / name).read_bytes()


@pytest.mark.parametrize("name", ["model.json", "weights.safetensors", "tokenizer.json"])
@pytest.mark.parametrize("damage", ["cut", "changed", "missing"])
def test_a_damaged_file_is_refused_by_name(tmp_path, name, damage):
    path = Path(shutil.copytree(FORMAT_1, tmp_path / "model")) / name
    whole = path.read_bytes()
    if damage == "missing":
        path.unlink()
    elif damage == "cut":
        path.write_bytes(whole[: len(whole) // 2])
    else:
        at = whole.rindex(b"e")
        path.write_bytes(whole[:at] + b"a" + whole[at + 1 :])
    with pytest.raises(rnnscope.UserError, match=name):
        rnnscope.load(path.parent)


def test_a_newer_format_is_refused_by_name(tmp_path):
    (tmp_path / "model.json").write_text('{"format": 99}')
    with pytest.raises(rnnscope.UserError, match=r"model\.json has format 99.*Upgrade"):
        rnnscope.load(tmp_path)


def imported_by(code):
    program = f"{code}; import sys; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", program], text=True).split())


def test_loading_and_writing_need_none_of_the_pipelines_libraries():
    loaded = imported_by(f"import rnnscope; rnnscope.load({str(FORMAT_1)!r}).generate()")
    assert "torch" in loaded
    assert not loaded & {"pytorch_lightning", "dvc", "mlflow", "gensim", "sklearn", "ruamel"}


def test_training_evaluation_and_the_search_need_only_what_a_gpu_host_has():
    modules = "rnnscope.training.record, rnnscope.evaluation.summary, rnnscope.neuron.findings"
    assert not imported_by(f"import {modules}") & {"dvc", "mlflow", "gensim", "pydantic", "ruamel"}


def test_help_imports_nothing_heavy():
    assert not imported_by("import rnnscope.cli.main") & {"torch", "numpy", "dvc", "mlflow"}
