"""What a run compares, for how long, and how it takes its samples."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from load.crowd import Crowd
from load.server import Server, start_blazor, start_weft

Subject = TypeVar("Subject")
Sample = TypeVar("Sample")


@dataclass(frozen=True)
class Plan:
    # The folder of the working tree's programs.
    products: Path
    # What they are compared with, if anything: the published Blazor app, or a commit's programs.
    blazor: Path | None
    others: Path | None
    is_quick: bool

    @property
    def showcase(self) -> Path:
        return self.products / "Showcase"

    def without_blazor(self) -> "Plan":
        return replace(self, blazor=None)

    def scaled(self, count: int) -> int:
        """A number of tabs, events or seconds, which a quick run cuts to a tenth."""
        return max(1, count // 10) if self.is_quick else count

    def warm_up(self, server: Server, count: int) -> int:
        """.NET compiles a method again once it is hot. Weft only has caches to fill."""
        return self.scaled(count if server.compiles_as_it_runs else count // 5)

    def rounds(self, count: int) -> int:
        return 2 if self.is_quick else count

    @property
    def seconds(self) -> float:
        """How long one round of a closed loop lasts."""
        return 0.5 if self.is_quick else 1

    def starters(self, program: str = "Showcase") -> list[AbstractContextManager[Server]]:
        """Each starts a fresh process with default settings: the working tree's, then a peer's."""
        starters = [start_weft(each / program) for each in (self.products, self.others) if each]
        return [*starters, *([start_blazor(self.blazor)] if self.blazor else [])]

    def servers(self, program: str = "Showcase") -> AbstractContextManager[list[Server]]:
        return all_of(self.starters(program))

    def alternate(
        self, subjects: Sequence[Subject], sample: Callable[[Subject], Sample], rounds: int = 5
    ) -> list[list[Sample]]:
        """The samples of each subject. They take turns, also at going first."""
        samples: list[list[Sample]] = [[] for _ in subjects]
        turns = list(zip(subjects, samples, strict=True))
        for _ in range(self.rounds(rounds)):
            for subject, own in turns:
                Crowd.idle(0)
                own.append(sample(subject))
            turns.reverse()
        return samples


def pick(
    columns: Sequence[Sequence[Sample]], figure: Callable[[Sample], float]
) -> list[list[float]]:
    """One figure, out of samples that hold several."""
    return [[figure(sample) for sample in samples] for samples in columns]


@contextmanager
def all_of(managers: Iterable[AbstractContextManager[Subject]]) -> Iterator[list[Subject]]:
    with ExitStack() as stack:
        yield [stack.enter_context(manager) for manager in managers]
