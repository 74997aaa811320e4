"""What the two frameworks' clients have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from load.failure import Failure
from load.polling import PolledSocket
from load.websocket import WebSocket


@dataclass(frozen=True)
class Preferences:
    """What a visitor's browser agrees to."""

    compresses: bool = False
    keeps_cookies: bool = True
    has_sockets: bool = True


@dataclass(slots=True, eq=False)
class Node:
    """An element by its tag, a text, or with neither a Blazor component."""

    tag: str
    text: str
    attributes: dict[str, str | None]
    children: list[Node]
    # What a click on it names.
    address: int = 0

    def find(self, value: str, attribute: str = "id") -> Node:
        for node in self.descendants():
            if node.attributes.get(attribute) == value:
                return node
        raise Failure(f'The page has no {attribute}="{value}".')

    def descendants(self) -> Iterator[Node]:
        """This node and all below it, in document order."""
        yield self
        for child in self.children:
            yield from child.descendants()


class Tab(ABC):
    """A live page, with a copy of its document that the server's messages keep up to date."""

    socket: WebSocket | PolledSocket
    root: Node
    is_answered: bool

    @abstractmethod
    def click(self, node: Node) -> None:
        """Sends a click, and does not wait for the answer."""

    @abstractmethod
    def type(self, field: Node, text: str) -> None:
        """Sends the keystroke that gives a field this text."""

    @abstractmethod
    def tick(self, box: Node, is_on: bool) -> None:
        """Sends the change of a checkbox."""

    @abstractmethod
    def enter(self, form: Node, text: str) -> None:
        """Submits a form of one field."""

    @abstractmethod
    def read(self) -> None:
        """Waits for one message, and acts on it."""

    def wait(self) -> None:
        while not self.is_answered:
            self.read()

    def close(self) -> None:
        self.socket.close()
