"""Bounds on work that the size of the input does not bound: a grammar of 30 rules can hide 2³⁰ symbols.

Loops `spend` steps, and whoever starts a job says how many it may take. A step is about a microsecond, or
80 bytes. Steps are counted and not timed, so every computer gives the same answer.
"""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

from gi_core.errors import InputError

T = TypeVar("T")

SHORT, USUAL, LONG = 1_000_000, 4_000_000, 10_000_000  # steps: for an aside, a question, and a learner
SYMBOLS_PER_STEP = 10


class OverBudgetError(InputError):
    """A job was given up."""


class Budget:
    """Inside `with`, what is spent counts against this budget, and against all that are open around it.

    >>> with Budget("Counting", 10, "Try a smaller number."):
    ...     spend(11)
    Traceback (most recent call last):
    gi_core.linear.grammar.budget.OverBudgetError: Counting takes too much work. Try a smaller number.
    """

    def __init__(self, job: str, steps: float = USUAL, advice: str = "") -> None:
        self.job, self.steps, self.advice = job, steps, advice
        self.spent: float = 0

    def __enter__(self) -> None:
        self._token = _open.set((*_open.get(), self))

    def __exit__(self, *_: object) -> None:
        _open.reset(self._token)

    def over(self, items: Iterable[T]) -> Iterator[T]:
        """For a generator: its own work counts, and what its caller does between two items does not."""
        rest = iter(items)
        while True:
            with self:
                try:
                    item = next(rest)
                except StopIteration:
                    return
            yield item


_open: ContextVar[tuple[Budget, ...]] = ContextVar("budgets", default=())


def spend(steps: float, symbols: float = 0) -> None:
    """Count so many steps, and so many `symbols` that are copied."""
    for budget in _open.get():
        budget.spent += steps + symbols / SYMBOLS_PER_STEP
        if budget.spent > budget.steps:
            raise OverBudgetError(f"{budget.job} takes too much work. {budget.advice}".strip())


def within(steps: float, work: Callable[[], T]) -> T | None:
    """The result, or None if it takes more steps. No other budget counts them, so it is safe to cache."""
    token = _open.set((Budget("", steps),))
    try:
        return work()
    except OverBudgetError:
        return None
    finally:
        _open.reset(token)
