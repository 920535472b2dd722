"""The process that `live_run` starts."""

import json
import sys
from queue import SimpleQueue
from threading import Event, Thread

from rnnscope.program import as_program
from rnnscope.training.history import Point
from rnnscope.training.origin import Origin

BATCH_SECONDS = 2  # each write takes a core from training


def main() -> None:
    from rnnscope.tracking.store import Store, tolerating_outage  # quicker inside `as_program`

    origin = Origin(**json.loads(sys.stdin.readline()))
    messages: SimpleQueue[Point | str] = SimpleQueue()

    ended = Event()

    def read() -> None:
        for message in map(json.loads, sys.stdin):
            messages.put(message if isinstance(message, str) else Point(**message))
        messages.put("KILLED")  # counts only if no status came before
        ended.set()

    Thread(target=read, daemon=True).start()
    with tolerating_outage():
        with Store.opened() as store:
            run = store.find(origin) or store.create(origin)
        if store.is_complete(run):
            return
        store.set_status(run, "RUNNING")
        logged = store.logged_curve(run)
        while True:
            batch = [messages.get()]
            batch += [messages.get() for _ in range(messages.qsize())]
            points = [point for point in batch if isinstance(point, Point)]
            store.log_curve(run, [p for p in points if (p.name, p.tokens) not in logged])
            if statuses := [status for status in batch if isinstance(status, str)]:
                store.set_status(run, statuses[0])
                return
            ended.wait(BATCH_SECONDS)


if __name__ == "__main__":
    with as_program():
        main()
