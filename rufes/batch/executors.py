"""Where tasks run: in this process, in worker processes, or on a Dask cluster."""

import multiprocessing
import multiprocessing.connection
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

from rufes.batch.tasks import unload
from rufes.errors import RufesError

Pool = tuple[Executor, Callable[[], int]]
"""An executor, and how many tasks to keep ahead of the one awaited."""

_RESUME = "Finished documents are kept: run the same command again"


@contextmanager
def local_pool(n_workers: int) -> Iterator[Pool]:
    # In this process a second thread starts the next task while the last document of one finishes.
    executor = (
        ThreadPoolExecutor(2)
        if n_workers == 1
        else ProcessPoolExecutor(n_workers, multiprocessing.get_context("spawn"), initializer=_follow_parent)
    )
    try:
        yield executor, lambda: 2 * n_workers
    except BrokenProcessPool as error:
        raise RufesError(f"A worker process died, perhaps out of memory. {_RESUME}, with fewer --workers.") from error
    finally:
        executor.shutdown(cancel_futures=True)
        unload()


def _follow_parent() -> None:
    """Makes a worker leave Ctrl-C to its parent, and end if the parent is killed."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        multiprocessing.connection.wait([parent.sentinel])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def dask_pool(address: str) -> Iterator[Pool]:
    try:
        import distributed
    except ImportError as error:
        raise RufesError('--scheduler needs Dask. Install it with: pip install ".[dask]" in the clone.') from error
    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RufesError(f"No Dask scheduler answers at {address} ({error}). Check the address.") from error
    with client:
        try:
            yield client.get_executor(pure=False), lambda: 3 * max(sum(client.nthreads().values()), 1)
        except (distributed.KilledWorker, distributed.CancelledError, distributed.comm.CommClosedError) as error:
            raise RufesError(f"The Dask cluster failed ({type(error).__name__}). {_RESUME}.") from error
