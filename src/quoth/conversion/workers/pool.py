"""A queue of jobs, and the workers that come and go to serve it.

Each worker has a thread in the parent that starts it, feeds it and reaps it. So one pool serves blocking callers
and any event loop, including those of Windows and notebooks that cannot run subprocesses.
"""

import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field

from quoth.conversion.source import Source
from quoth.conversion.workers.process import Worker
from quoth.document import Document
from quoth.errors import Unreadable

IDLE_SECONDS = 20.0  # Longer than a model's pause between two calls; then the memory goes back.

_CLOSED = ("The converter was closed before it had read the file", "Try again.")


@dataclass(eq=False)
class _Job:
    source: Source
    result: Future[Document] = field(default_factory=Future)
    worker: Worker | None = None


class Pool:
    def __init__(self, size: int, preload: str = "", idle_seconds: float = IDLE_SECONDS) -> None:
        self._size = size
        self._preload = preload
        self._idle_seconds = idle_seconds
        self._changed = threading.Condition()
        self._queue: deque[_Job] = deque()
        self._threads: set[threading.Thread] = set()
        self._workers: set[Worker] = set()
        self._ready: set[Worker] = set()
        self._busy: set[Worker] = set()
        self._closing = False

    @property
    def is_warm(self) -> bool:
        """Whether a job would be spared the wait for a worker to start."""
        return bool(self._ready)

    def warm_up(self) -> None:
        with self._changed:
            self._grow(self._size)

    @contextmanager
    def running(self, source: Source) -> Iterator[Future[Document]]:
        """Queue a job. Leaving the block before it is done withdraws it, or kills its worker."""
        job = _Job(source)
        with self._changed:
            self._queue.append(job)
            self._grow(len(self._busy) + len(self._queue))
            self._changed.notify()
        try:
            yield job.result
        finally:
            with self._changed:
                if job in self._queue:
                    self._queue.remove(job)
                elif job.worker:
                    self._ready.discard(job.worker)
                    job.worker.kill()

    def close(self) -> None:
        """End every worker and job. A later job starts afresh."""
        with self._changed:
            self._closing = True
            while self._queue:
                self._fail_next(*_CLOSED)
            for worker in self._workers:
                worker.kill()
            self._changed.notify_all()
            threads = list(self._threads)
        for thread in threads:
            thread.join()
        with self._changed:
            self._closing = False
            self._grow(len(self._queue))

    def _grow(self, wanted: int) -> None:
        while len(self._threads) < min(wanted, self._size) and not self._closing:
            thread = threading.Thread(target=self._supervise, name="quoth-worker", daemon=True)
            thread.start()
            self._threads.add(thread)

    def _supervise(self) -> None:
        worker = None
        try:
            worker = Worker(self._preload)
            with self._changed:
                self._workers.add(worker)
            worker.wait_until_ready()
            self._serve(worker)
        except (OSError, EOFError) as error:
            with self._changed:
                cause = str(error) or "it exited at once"
                self._fail_next(f"No worker process could be started to read the file ({cause})", "Reinstall quoth.")
        finally:
            if worker:
                worker.close()
            with self._changed:
                for workers in (self._workers, self._ready, self._busy):
                    workers.difference_update([worker])
                self._threads.discard(threading.current_thread())
                if self._queue:
                    self._grow(len(self._busy) + len(self._queue))

    def _serve(self, worker: Worker) -> None:
        with self._changed:
            self._ready.add(worker)
        while self._serve_one(worker):
            pass

    def _serve_one(self, worker: Worker) -> bool:
        """Wait for a job and run it. Returns whether the worker is fit for another."""
        job = self._take(worker)
        if job is None:
            return False
        outcome: Document | Exception
        fit = False
        try:
            reply = worker.convert(job.source)
            fit = reply.error != "TooLarge"  # It may have run out of memory anywhere.
            outcome = reply.unwrap()
        except Exception as error:  # noqa: BLE001 (raised again in the caller)
            outcome = Unreadable(*_CLOSED) if self._closing else error
        with self._changed:
            job.worker = None
            self._busy.discard(worker)
            fit = fit and worker in self._ready
        if isinstance(outcome, Document):
            job.result.set_result(outcome)
        else:
            job.result.set_exception(outcome)
        return fit

    def _take(self, worker: Worker) -> _Job | None:
        with self._changed:
            while self._changed.wait_for(lambda: self._queue or self._closing, self._idle_seconds):
                if self._closing or not worker.alive:
                    break
                job = self._queue.popleft()
                if job.result.set_running_or_notify_cancel():
                    job.worker = worker
                    self._busy.add(worker)
                    return job
            self._ready.discard(worker)
            return None

    def _fail_next(self, cause: str, advice: str) -> None:
        if self._queue and (job := self._queue.popleft()).result.set_running_or_notify_cancel():
            job.result.set_exception(Unreadable(cause, advice))
