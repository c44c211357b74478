"""An executor of one process.

Python's own pool would add a second process to track its locks, and load the bot's main module
into the worker.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar

_P = ParamSpec("_P")
_T = TypeVar("_T")

# Whatever a job prints goes to the log, and not among the answers.
_PROGRAM = """
import os, sys
sys.path[:] = sys.argv[1:]
answers = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)
from bot.tables._jobs import serve
serve(sys.stdin.buffer, answers)
"""


class OwnProcess(ThreadPoolExecutor):
    """Its thread passes each job to the process, which starts with the first."""

    def __init__(self) -> None:
        super().__init__(1)
        self._process: subprocess.Popen[bytes] | None = None

    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        self._process = self._process or subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, *map(os.fspath, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
        )
        return super().submit(_ask, self._process, partial(fn, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Cancelling takes in the job under way, which Python would wait for as it exits."""
        process, self._process = self._process, None
        if process and cancel_futures:
            process.kill()
            super().shutdown(cancel_futures=True)
            _end(process)
        elif process:
            super().submit(_end, process)
        super().shutdown(wait, cancel_futures=cancel_futures)


def _ask(process: "subprocess.Popen[bytes]", job: Callable[[], Any]) -> Any:
    assert process.stdin and process.stdout
    question = pickle.dumps(job)
    try:
        pickle.dump(question, process.stdin)
        process.stdin.flush()
        answer = pickle.load(process.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        raise BrokenExecutor("the worker has died") from None
    went_well, outcome = pickle.loads(answer)
    if not went_well:
        raise outcome
    return outcome


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:  # closes its pipes, and waits for it
        pass
