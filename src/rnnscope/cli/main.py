"""The `rnnscope` command. Each subcommand imports what it needs, so that --help is quick."""

from typing import Annotated

import typer

from rnnscope import __version__
from rnnscope.cli import demo
from rnnscope.cli.generate import generate
from rnnscope.cli.init import init
from rnnscope.cli.inspect import inspect
from rnnscope.cli.output import show
from rnnscope.cli.play import play
from rnnscope.cli.score import score
from rnnscope.cli.setup import setup
from rnnscope.cli.tracking import sync, ui
from rnnscope.cli.translate import translate
from rnnscope.program import as_program

# Plain help: importing Rich would take nearly as long as all the rest.
app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (setup, init, inspect, generate, score, translate, play, sync, ui):
    app.command()(command)
app.add_typer(demo.app, name="demo")


@app.callback(invoke_without_command=True)
def _options(
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Train recurrent language models on your own text, and look inside them."""
    if version:
        show(__version__)
        raise typer.Exit


def main() -> None:
    with as_program():
        app()
