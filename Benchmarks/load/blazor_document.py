"""Applies Blazor's render batches."""

import struct

from load.failure import Failure
from load.tab import Node

# The types of frame.
ELEMENT, TEXT, ATTRIBUTE, COMPONENT, REGION, REFERENCE, MARKUP = 1, 2, 3, 4, 5, 6, 8
NAMED_EVENT = 10
# The types of edit.
INSERT, REMOVE, SET_ATTRIBUTE, REMOVE_ATTRIBUTE, SET_TEXT, STEP_IN, STEP_OUT = range(1, 8)
MOVE, END_MOVES = 9, 10


def read_varint(data: bytes, offset: int) -> tuple[int, int]:
    """A number in groups of seven bits, and the offset after it."""
    number = shift = 0
    while data[offset] & 0x80:
        number |= (data[offset] & 0x7F) << shift
        shift, offset = shift + 7, offset + 1
    return number | data[offset] << shift, offset + 1


class Batch:
    """Edits for each component, and the frames and strings that they refer to by index."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        diffs, frames, disposed, _, strings = struct.unpack_from("<5i", data, len(data) - 20)
        self.diffs = [
            (struct.unpack_from("<i", data, offset)[0], self._records("<4i", offset + 4))
            for (offset,) in self._records("<i", diffs)
        ]
        self.frames = self._records("<3iQ", frames)
        self.disposed = self._records("<i", disposed)
        # The index -1 stands for null.
        offsets = struct.iter_unpack("<i", data[strings:-20])
        self.strings = [*(self._string(offset) for (offset,) in offsets), ""]

    def _records(self, layout: str, offset: int) -> list[tuple[int, ...]]:
        size = struct.unpack_from("<i", self._data, offset)[0] * struct.calcsize(layout)
        return list(struct.iter_unpack(layout, self._data[offset + 4 : offset + 4 + size]))

    def _string(self, offset: int) -> str:
        length, start = read_varint(self._data, offset)
        return self._data[start : start + length].decode()


class BlazorDocument:
    def __init__(self) -> None:
        self.root = Node("", "", {}, [])
        self._components = {0: self.root}

    def apply(self, batch: Batch) -> None:
        for component, edits in batch.diffs:
            self._edit(self._components[component], edits, batch)
        for (component,) in batch.disposed:
            del self._components[component]

    def _edit(self, component: Node, edits: list[tuple[int, ...]], batch: Batch) -> None:
        path = [component]
        moved: dict[int, Node] = {}
        for kind, index, operand, name in edits:
            children = path[-1].children
            if kind == STEP_IN:
                path.append(children[index])
            elif kind == STEP_OUT:
                path.pop()
            elif kind == SET_ATTRIBUTE:
                _set_attribute(children[index], batch, operand)
            elif kind == REMOVE_ATTRIBUTE:
                children[index].attributes.pop(batch.strings[name], None)
            elif kind == SET_TEXT:
                children[index].text = batch.strings[batch.frames[operand][1]]
            elif kind == INSERT:
                self._build(batch, operand, inserted := Node("", "", {}, []))
                children[index:index] = inserted.children
            elif kind == REMOVE:
                del children[index]
            elif kind == MOVE:
                moved[operand] = children[index]
            elif kind == END_MOVES:
                for place, node in moved.items():
                    children[place] = node
                moved = {}
            else:
                raise Failure(f"Blazor sent an edit of type {kind}.")

    def _build(self, batch: Batch, index: int, parent: Node) -> int:
        """Adds one frame and those inside it to `parent`, and returns how many that is."""
        kind, first, second, _ = batch.frames[index]
        if kind == ATTRIBUTE:
            _set_attribute(parent, batch, index)
            return 1
        if kind in (REFERENCE, NAMED_EVENT):
            return 1
        if kind in (TEXT, MARKUP):
            parent.children.append(Node("", batch.strings[first], {}, []))
            return 1
        if kind == COMPONENT:
            self._components[second] = Node("", "", {}, [])
            parent.children.append(self._components[second])
            return first
        if kind == ELEMENT:
            parent.children.append(Node(batch.strings[second], "", {}, []))
            parent = parent.children[-1]
        elif kind != REGION:
            raise Failure(f"Blazor sent a frame of type {kind}.")
        done = 1
        while done < first:
            done += self._build(batch, index + done, parent)
        return first


def _set_attribute(node: Node, batch: Batch, index: int) -> None:
    _, name, value, handler = batch.frames[index]
    if handler:
        node.address = handler
    else:
        node.attributes[batch.strings[name]] = batch.strings[value]
