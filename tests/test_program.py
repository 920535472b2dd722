import subprocess
import sys

import pytest

SCRIPT = """
import atexit, sys
from rnnscope.errors import UserError
from rnnscope.program import as_program

with as_program():
    atexit.register(print, "tidied", end="")
    print("written", end=" ")
    {ending}
"""


@pytest.mark.parametrize(
    ("ending", "status"),
    [
        ("pass", 0),
        ("sys.exit(0)", 0),
        ("sys.exit(143)", 143),
        ("raise UserError('bad')", 1),
        ("raise KeyboardInterrupt", 130),
        ("1 / 0", 1),
    ],
)
def test_every_ending_keeps_its_status_its_output_and_the_exit_handlers(ending, status):
    script = SCRIPT.format(ending=ending)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (status, "written tidied")
