"""Visitors know what their page should show. An action sends a click, and `finish` checks it."""

from abc import ABC, abstractmethod

from load.failure import Failure, expect
from load.tab import Node, Tab
from load.table_model import Button, Row, TableModel


class Visitor(ABC):
    def __init__(self, tab: Tab) -> None:
        self.tab = tab

    @abstractmethod
    def finish(self) -> None:
        """Waits for the answer to the last action, and checks what that should have changed."""

    def check(self) -> None:
        """Checks the whole page."""
        self.finish()


class CounterVisitor(Visitor):
    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        self._button = tab.root.find("increment")
        self._text = next(node for node in tab.root.find("count").descendants() if node.text)
        self._count = 0

    def add(self) -> None:
        self.press(self._button)

    def press(self, button: Node) -> None:
        self._count += 1
        self.tab.click(button)

    def finish(self) -> None:
        self.tab.wait()
        expect("The count", self._text.text, str(self._count))

    def see(self, count: int) -> None:
        """Waits for a count that every tab shares to go up by one."""
        while self._text.text == str(count - 1):
            self.tab.read()
        self._count = count
        self.finish()


class FormVisitor(Visitor):
    """Types a name over and over, into the form's first field."""

    NAME = "Mira Okonkwo-Lindqvist"

    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        inputs = (node for node in tab.root.descendants() if node.tag == "input")
        self._field = next(node for node in inputs if node.attributes.get("type") != "hidden")
        self._text = ""

    def type(self) -> None:
        self._text = self.NAME[: max(len(self._text) % len(self.NAME) + 1, 2)]
        self.tab.type(self._field, self._text)

    def finish(self) -> None:
        self.tab.wait()
        expect("The field's text", self._field.attributes.get("value") or "", self._text)


class TodoVisitor(Visitor):
    def __init__(self, tab: Tab, count: int) -> None:
        super().__init__(tab)
        form = next(node for node in tab.root.descendants() if node.tag == "form")
        for number in range(count):
            tab.enter(form, f"Wind the warp for order {number}")
            tab.wait()
        items = tab.root.find("todo-list", "class").descendants()
        self._rows = [node for node in items if node.tag == "li"]
        self._left = tab.root.find("todo-count", "class").children[0].children[0]
        expect("The number of todos", len(self._rows), count)
        self._completed: set[int] = set()
        self._cursor = 0

    def toggle(self) -> None:
        self._cursor = (self._cursor + 7) % len(self._rows)
        self._completed ^= {self._cursor}
        self.tab.tick(self._rows[self._cursor].children[0], self._cursor in self._completed)

    def finish(self) -> None:
        self.tab.wait()
        is_marked = self._rows[self._cursor].attributes.get("class") == "completed"
        expect("A todo's mark", is_marked, self._cursor in self._completed)
        expect("The todos left", self._left.text, str(len(self._rows) - len(self._completed)))


class TableVisitor(Visitor):
    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        self._buttons = {button: tab.root.find(button.value) for button in Button}
        self._body = tab.root.find("tbody")
        self._model = TableModel()
        self._cursor = 0
        # Reading every row after each select would take longer than the server does.
        self._changed: tuple[int, ...] | None = None

    def press(self, button: Button) -> None:
        self.tab.click(self._buttons[button])
        self._model.press(button)
        self._changed = None

    def create(self) -> None:
        self.press(Button.CREATE)

    def clear(self) -> None:
        self.press(Button.CLEAR)

    def select(self) -> None:
        self._model.select(self._click_next_label())

    def toggle(self) -> None:
        """Selects or deselects a row that keeps that in its own state."""
        self._model.toggle(self._click_next_label())

    def remove(self) -> None:
        self.tab.click(self._element(self._cursor).children[2].children[0])
        self._model.remove(self._cursor)
        self._changed = None

    def finish(self) -> None:
        self.tab.wait()
        expect("The number of rows", len(self._body.children), len(self._model))
        for index in self._changed or range(len(self._model)):
            expect("A row", self._row(index), self._model.row(index))

    def check(self) -> None:
        self._changed = None
        self.finish()

    def _click_next_label(self) -> int:
        # The stride is prime, so every row gets its turn.
        previous = self._cursor % len(self._model)
        self._cursor = (previous + 37) % len(self._model)
        self._changed = (previous, self._cursor)
        self.tab.click(self._element(self._cursor).children[1].children[0])
        return self._cursor

    def _element(self, index: int) -> Node:
        node = self._body.children[index]
        return node if node.tag else node.children[0]

    def _row(self, index: int) -> Row:
        row = self._element(index)
        if len(row.children) != 4:
            raise Failure(f"A row has {len(row.children)} cells.")
        number, label = row.children[0].children[0], row.children[1].children[0].children[0]
        return number.text, label.text, row.attributes.get("class") == "danger"
