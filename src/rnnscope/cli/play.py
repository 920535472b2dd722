"""`rnnscope play`: the playground."""

from pathlib import Path
from typing import Annotated

import typer

from rnnscope import layout
from rnnscope.cli.models import ModelName, model_folder


def play(
    model: ModelName = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8765,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Prompt, steer and read in a browser. It is served on 127.0.0.1."""
    folders, prompt = _offered(model)
    import threading
    import webbrowser

    import torch

    from rnnscope.model.store import load_model
    from rnnscope.playground.app import create_app
    from rnnscope.playground.server import address, listen, server_for
    from rnnscope.progress import say

    torch.set_num_threads(1)  # one token at a time is too little work to share
    with listen(port) as listener:
        app = create_app({name: load_model(folder) for name, folder in folders.items()}, prompt)
        say(f"The playground is at {address(listener)}\nCtrl-C stops it.")
        if browser:  # a text-mode browser would not return, and the server would never start
            threading.Thread(target=webbrowser.open, args=[address(listener)], daemon=True).start()
        server_for(app).run([listener])


def _offered(choice: str | None) -> tuple[dict[str, Path], str]:
    """The chosen model, then its project's other trained ones; and a prompt to start from."""
    from rnnscope.params.load import PARAMS_FILE, load_params

    first = model_folder(choice)
    folders = {first.resolve().name: first}
    if first.parent != layout.MODELS or not PARAMS_FILE.is_file():
        return folders, ""
    params = load_params()
    others = {name: layout.ModelPaths(name).model for name in params.models}
    folders |= {name: folder for name, folder in others.items() if folder.is_dir()}
    return folders, next(iter(params.evaluate.prompts), "")
