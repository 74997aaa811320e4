"""Applies Weft's operations, as docs/protocol.md describes them."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html.parser import HTMLParser
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Any

from load.failure import Failure
from load.tab import Node

SET_TEXT, SET_ATTRIBUTE, MOUNT, MOVE, REMOVE, PENDING, TITLE, HEAD, NOTICE, EPOCH = range(10)
LOAD, COMMAND, KEYS = 10, 11, 12
# Stands for an override that leaves the template's own value.
SKIP = object()


class WeftDocument:
    def __init__(self, body: str, *splits: int) -> None:
        self.root = Node("body", "", {}, [])
        self.last_id = 0
        self._nodes = {0: self.root}
        # Ids, so that no node is part of a cycle and the collector can stay off.
        self._parents: dict[int, int] = {}
        self._templates: dict[int, list[Any]] = {}
        self._template: list[Any] = []
        self.root.children = self._build(_parts_of(body, splits), iter(()), 0, deque())

    def apply(self, operations: list[list[Any]]) -> None:
        for code, run in groupby(operations, itemgetter(0)):
            if code == SET_TEXT:
                for _, node, text, *is_addition in run:
                    self._nodes[node].text = self._nodes[node].text + text if is_addition else text
            elif code == SET_ATTRIBUTE:
                for _, node, name, value in run:
                    self._nodes[node].attributes[name] = value
            elif code == MOUNT:
                for _, parent, previous, *content in run:
                    self._mount(parent, previous, deque(content))
            elif code == MOVE:
                for parent, moves in groupby(run, lambda move: self._parents[move[2]]):
                    self._move(self._nodes[parent], moves)
            elif code == REMOVE:
                for operation in run:
                    self._remove(operation[1], operation[-1])
            elif code not in (TITLE, HEAD, EPOCH, LOAD, COMMAND, KEYS):
                raise Failure(f"Weft sent the operation {next(run)!r:.200}.")

    def _mount(self, parent: int, previous: int, content: deque[Any]) -> None:
        siblings = self._nodes[parent].children
        index = siblings.index(self._nodes[previous]) + 1 if previous else 0
        nodes = []
        while content:
            nodes += self._instance(parent, content)
        siblings[index:index] = nodes

    def _instance(self, parent: int, content: deque[Any]) -> list[Node]:
        item = content.popleft()
        if isinstance(item, int):
            self._template, item = self._templates[item], content.popleft()
        if isinstance(item, dict):
            self._template = self._templates[item["id"]] = item["parts"]
            item = []
        return self._build(self._template, _overrides(item), parent, content)

    def _build(
        self, parts: list[Any], overrides: Iterator[Any], parent: int, content: deque[Any]
    ) -> list[Node]:
        def value(own: Any) -> Any:
            override = next(overrides, SKIP)
            return own if override is SKIP else override

        nodes = []
        for part in parts:
            if isinstance(part, int):
                for _ in range(value([part])[0]):
                    nodes += self._instance(parent, content)
                continue
            self.last_id = address = self.last_id + 1
            if isinstance(part, str):
                node = Node("", value(part), {}, [], address)
            else:
                tag, pairs, *inner = part
                attributes = {pairs[at]: value(pairs[at + 1]) for at in range(0, len(pairs), 2)}
                children = self._build(inner, overrides, address, content)
                node = Node(tag, "", attributes, children, address)
            self._nodes[address], self._parents[address] = node, parent
            nodes.append(node)
        return nodes

    def _move(self, parent: Node, moves: Iterable[list[int]]) -> None:
        # A ring through 0, since searching a list for each move would be quadratic.
        after = dict(pairwise([0, *(child.address for child in parent.children), 0]))
        before = {second: first for first, second in after.items()}

        def link(first: int, second: int) -> None:
            after[first], before[second] = second, first

        for _, previous, *run in moves:
            link(before[run[0]], after[run[-1]])
            link(run[-1], after[previous])
            link(previous, run[0])
        address = 0
        for index in range(len(parent.children)):
            address = after[address]
            parent.children[index] = self._nodes[address]

    def _remove(self, first: int, last: int) -> None:
        siblings = self._nodes[self._parents[first]].children
        run = slice(siblings.index(self._nodes[first]), siblings.index(self._nodes[last]) + 1)
        gone, siblings[run] = siblings[run], []
        for node in gone:
            gone += node.children
            del self._nodes[node.address], self._parents[node.address]


def _overrides(instance: list[Any]) -> Iterator[Any]:
    for item in instance:
        yield from [SKIP] * item if isinstance(item, int) else [item]


class _PartsParser(HTMLParser):
    """`splits` has the id, depth and length of each text that is empty or joins the next."""

    def __init__(self, splits: tuple[int, ...]) -> None:
        super().__init__()
        self.open: list[list[Any]] = [[]]
        self._splits = {splits[at]: splits[at + 1 : at + 3] for at in range(0, len(splits), 3)}
        self._count = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_data("")
        element = [tag, [item for pair in attrs for item in pair]]
        self._add(element)
        if tag not in ("br", "hr", "img", "input"):
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        self.handle_data("")
        self.open.pop()

    def handle_data(self, data: str) -> None:
        while (split := self._splits.get(self._count + 1)) and split[0] == len(self.open) - 1:
            self._add(data[: split[1]])
            data = data[split[1] :]
        if data:
            self._add(data)

    def _add(self, part: Any) -> None:
        self.open[-1].append(part)
        self._count += 1


@lru_cache(maxsize=16)
def _parts_of(markup: str, splits: tuple[int, ...]) -> list[Any]:
    """First paint, in the form of a template."""
    parser = _PartsParser(splits)
    parser.feed(markup)
    return parser.open[0]
