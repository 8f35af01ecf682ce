"""Changes that come while the disk is busy share its next commit, and so its wait."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass

from yatzy.store.model import Table


@dataclass(frozen=True)
class Change:
    before: Table
    after: Table
    command_ids: Sequence[str] = ()


@dataclass(frozen=True)
class _Request:
    table_id: str
    decide: Callable[[], Change]
    answer: Future[Table]


class Commits:
    """`store` writes all of its changes or none. Deciding and storing happen under `lock`."""

    def __init__(
        self, lock: AbstractContextManager[object], store: Callable[[list[Change]], None]
    ) -> None:
        self._lock = lock
        self._store = store
        self._waiting: deque[_Request] = deque()
        self._writer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="commits")

    def make(self, table_id: str, decide: Callable[[], Change]) -> Future[Table]:
        """The table once its change is on disk, or the error that stopped it."""
        request = _Request(table_id, decide, Future())
        # Once asked for, a change is made whether or not anyone still waits for it.
        request.answer.set_running_or_notify_cancel()
        self._waiting.append(request)
        self._writer.submit(self._commit_waiting)
        return request.answer

    def _commit_waiting(self) -> None:
        with self._lock:
            decided = [(request, _decide(request)) for request in self._next_batch()]
            changes = [(request.answer, change) for request, change in decided if change]
            try:
                if changes:
                    self._store([change for _, change in changes])
            except Exception as error:
                for answer, _ in changes:
                    answer.set_exception(error)
            else:
                for answer, change in changes:
                    answer.set_result(change.after)

    def _next_batch(self) -> list[_Request]:
        """One request for each table at most, so that each is judged by what is on disk."""
        batch: dict[str, _Request] = {}
        while self._waiting and self._waiting[0].table_id not in batch:
            request = self._waiting.popleft()
            batch[request.table_id] = request
        return list(batch.values())


def _decide(request: _Request) -> Change | None:
    """The change to store. A request that needs none is answered here."""
    try:
        change = request.decide()
    except Exception as error:
        request.answer.set_exception(error)
        return None
    if change.after is change.before:
        request.answer.set_result(change.after)
        return None
    return change
