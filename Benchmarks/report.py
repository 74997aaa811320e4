"""Figures, their targets, and the Markdown that shows them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from statistics import median

# Stands for what Weft is compared with.
PEER = "peer"


class Table(Enum):
    """A heading, and the names of the two things that its rows compare."""

    CPU = ("Server CPU, µs", "Weft", PEER)
    MEMORY = ("Memory for a tab, KiB", "Weft", PEER)
    WIRE = ("Bytes down for an event", "Weft", PEER)
    WRITES = ("Bytes of state written for an event", "Weft", PEER)
    OTHERS = ("Other measures", "Weft", PEER)
    TLS = ("What TLS costs", "TLS", "Plain")
    FALLBACK = ("What the fallback costs", "HTTP", "WebSocket")
    TRAILS = ("What recording failures costs", "On", "Off")
    APPENDS = ("Twice the appends", "20,000", "10,000")
    GROWTH = ("Ten times the rows", "10,000 rows", "1,000 rows")


@dataclass(frozen=True)
class Ratio:
    """The most that the first column may be, as a multiple of the second."""

    limit: str


@dataclass(frozen=True)
class Row:
    table: Table
    measure: str
    # The samples of the first column, and of the second if it was measured.
    columns: Sequence[Sequence[float]]
    # A number is the most that the first column may be.
    target: Ratio | int | None = None

    @property
    def ratio(self) -> float | None:
        first, *second = map(median, self.columns)
        return first / second[0] if second and second[0] > 0 else None

    @property
    def verdict(self) -> str:
        if isinstance(self.target, int):
            is_met = median(self.columns[0]) <= self.target
        elif self.target and self.ratio is not None:
            is_met = self.ratio <= Fraction(self.target.limit)
        else:
            return ""
        return "met" if is_met else "**missed**"

    def cells(self) -> list[str]:
        first, second = [*map(_figure, self.columns), ""][:2]
        ratio = "" if self.ratio is None else _number(self.ratio)
        if isinstance(self.target, Ratio):
            target = f"ratio ≤ {self.target.limit}"
        else:
            target = f"≤ {self.target:,}" if self.target else ""
        return [self.measure, first, second, ratio, target, self.verdict]


def markdown(rows: Sequence[Row], peer: str) -> str:
    """One table for each heading that has rows. Columns that would be empty are left out."""
    parts = []
    for table in Table:
        title, first, second = table.value
        body = [row.cells() for row in rows if row.table is table]
        if not body:
            continue
        head = ["Measure", first, second.replace(PEER, peer), "Ratio", "Target", "Result"]
        rule = ["---", "--:", "--:", "--:", "---", "---"]
        used = [index for index in range(len(head)) if any(cells[index] for cells in body)]
        lines = [" | ".join(cells[index] for index in used) for cells in [head, rule, *body]]
        parts.append(f"### {title}\n\n" + "\n".join(f"| {line} |" for line in lines))
    return "\n\n".join(parts)


def _figure(samples: Sequence[float]) -> str:
    low, high = _number(min(samples)), _number(max(samples))
    return low if low == high else f"{_number(median(samples))} ({low}–{high})"


def _number(value: float) -> str:
    if 0 < value < 0.001:
        return "< 0.001"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
