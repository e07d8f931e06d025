"""Runs a stream of tasks on an executor, a bounded number at a time."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future


def count_cores() -> int:
    """The cores that this process may use."""
    return os.process_cpu_count() or 1


def in_order[Task, Result](
    submit: Callable[[Task], Future[Result]], tasks: Iterable[Task], ahead: Callable[[], int]
) -> Iterator[Result]:
    """The results in the tasks' order. If `tasks` raises, the results of those before come first."""
    pending: deque[Future[Result]] = deque()
    remaining = iter(tasks)
    failure = None
    try:
        while True:
            try:
                task = next(remaining)
            except StopIteration:
                break
            except Exception as error:
                failure = error
                break
            pending.append(submit(task))
            while len(pending) > ahead():
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
    if failure is not None:
        raise failure
