"""The flags that say how to read a file, shared by every command that reads one."""

from typing import Annotated, Literal

import typer

from rnnscope.corpus.settings import ReadingParams
from rnnscope.errors import UserError

TextColumn = Annotated[
    str | None,
    typer.Option(
        "--text-column", metavar="COLUMN", help="The column of text: a name, or a number from 1."
    ),
]
LabelColumn = Annotated[
    str | None,
    typer.Option(
        "--label-column", metavar="COLUMN", help="The column of labels or stars, or 'none'."
    ),
]
GroupColumn = Annotated[
    str | None,
    typer.Option(
        "--group-column", metavar="COLUMN", help="The column of films or products, or 'none'."
    ),
]
Stars = Annotated[
    int | None, typer.Option("--stars", metavar="5|10", help="The top of the scale of stars.")
]
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding", metavar="NAME", help="The file's encoding, such as utf-8 or cp1251."
    ),
]
Pair = Annotated[
    str | None,
    typer.Option(
        "--pair", metavar="XX-YY", help="Read aligned translations, such as *.de and *.en."
    ),
]

_SCALES: dict[int | None, Literal[5, 10] | None] = {None: None, 5: 5, 10: 10}


def reading_params(
    text_column: str | None = None,
    label_column: str | None = None,
    group_column: str | None = None,
    stars: int | None = None,
    encoding: str | None = None,
    pair: str | None = None,
) -> ReadingParams:
    if stars not in _SCALES:
        raise UserError(f"--stars must be 5 or 10; it is {stars}.")
    return ReadingParams(text_column, label_column, group_column, _SCALES[stars], encoding, pair)
