"""What the Showcase's table should hold, worked out with no help from a server."""

from enum import Enum

QUALITIES = "soft coarse fine heavy sheer plain ribbed brushed faded woven"
COLORS = "indigo ochre ivory crimson olive slate amber teal russet"
FABRICS = "linen tweed velvet cotton silk denim muslin flannel satin wool canvas"
WORDS = [words.split() for words in (QUALITIES, COLORS, FABRICS)]

# An id, a label, and whether the row is selected.
Row = tuple[str, str, bool]


class Button(Enum):
    """The toolbar's buttons, by their ids."""

    CREATE = "run"
    CREATE_LOTS = "runlots"
    APPEND = "add"
    UPDATE = "update"
    SWAP = "swaprows"
    REVERSE = "reverse"
    SHUFFLE = "shuffle"
    CLEAR = "clear"


class TableModel:
    def __init__(self) -> None:
        self._rows: list[tuple[str, str]] = []
        self._selected: set[str] = set()
        self._last_id = 0
        self._seed = 1

    def __len__(self) -> int:
        return len(self._rows)

    def row(self, index: int) -> Row:
        number, label = self._rows[index]
        return number, label, number in self._selected

    def rows(self) -> list[Row]:
        return [self.row(index) for index in range(len(self))]

    def select(self, index: int) -> None:
        self._selected = {self._rows[index][0]}

    def toggle(self, index: int) -> None:
        self._selected ^= {self._rows[index][0]}

    def remove(self, index: int) -> None:
        del self._rows[index]

    def press(self, button: Button) -> None:
        rows = self._rows
        match button:
            case Button.CREATE:
                rows[:] = self._make(1_000)
            case Button.CREATE_LOTS:
                rows[:] = self._make(10_000)
            case Button.APPEND:
                rows += self._make(1_000)
            case Button.UPDATE:
                rows[::10] = [(number, f"{label} !!!") for number, label in rows[::10]]
            case Button.SWAP:
                rows[1], rows[998] = rows[998], rows[1]
            case Button.REVERSE:
                rows.reverse()
            case Button.SHUFFLE:
                for index in range(len(rows) - 1, 0, -1):
                    other = self._roll(index + 1)
                    rows[index], rows[other] = rows[other], rows[index]
            case Button.CLEAR:
                rows.clear()

    def _make(self, count: int) -> list[tuple[str, str]]:
        first, self._last_id = self._last_id + 1, self._last_id + count
        return [(str(number), self._label()) for number in range(first, first + count)]

    def _label(self) -> str:
        return " ".join([words[self._roll(len(words))] for words in WORDS])

    def _roll(self, limit: int) -> int:
        self._seed = (self._seed * 1_664_525 + 1_013_904_223) & 0xFFFF_FFFF
        return (self._seed >> 16) % limit
