"""What the command and every stage run inside."""

import atexit
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rnnscope.errors import short_errors

OBJECTS_BETWEEN_COLLECTIONS = 50_000


@contextmanager
def as_program() -> Iterator[None]:
    """Torch, Lightning and MLflow make a million objects. Python would search them for garbage many
    times over while importing them, and take a second to free them one by one at the end.
    """
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(_leave_without_freeing)  # first, so that it runs after the libraries' handlers
    try:
        with short_errors():
            yield
    except BaseException as ending:
        if not isinstance(ending, SystemExit) or ending.code:
            atexit.unregister(_leave_without_freeing)
        raise


def _leave_without_freeing() -> None:
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(0)
