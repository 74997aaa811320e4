/// The edits that make one saved value out of another. Their form is part of the stored format.
///
/// Each edit is an array. It starts with a path of keys and indices, and goes on in one of these ways:
///
/// - With nothing, to remove a key.
/// - With a value, to put that there.
/// - With `"+"` and a text, to add that to a text.
/// - With a start, a count and items, to put the items in place of that many of a list.
package struct Difference {
  /// An edit does not fit the value that it is applied to.
  package struct Mismatch: Error {}

  package private(set) var edits: [SavedValue] = []
  private var path: [SavedValue] = []

  /// Throws if a deferred part does not encode.
  package init(from old: SavedValue, to new: SavedValue) throws {
    try compare(old, new)
  }

  private mutating func add(_ operands: SavedValue...) {
    edits.append(.array([.array(path)] + operands))
  }

  private mutating func compare(_ old: SavedValue, _ new: SavedValue) throws {
    switch (old, new) {
    case (.deferred(let old), .deferred(let new)):
      if new.isSame(as: old) { return }
      if let lists = new.paired(withEarlier: old) {
        return try compare(lists, whole: .deferred(new))
      }
      try compare(old.opened(), new.opened())
    case (.array(let old), .array(let items)):
      let lists = ListPair(
        oldCount: old.count, newCount: items.count, areSame: { old[$0].isSame(as: items[$1]) },
        oldItem: { old[$0] }, newItem: { items[$0] })
      try compare(lists, whole: new)
    case (.object(let old), .object(let new)):
      for (key, value) in new where old[key]?.isSame(as: value) != true {
        try at(.string(key)) {
          if let before = old[key] { try $0.compare(before, value) } else { $0.add(value) }
        }
      }
      for key in old.keys where new[key] == nil { try at(.string(key)) { $0.add() } }
    case (.string(let old), .string(let text)):
      guard let addition = text.addition(to: old) else { return add(new) }
      if !addition.isEmpty { add(.string("+"), .string(addition)) }
    default:
      if !old.isSame(as: new) { add(new) }
    }
  }

  private mutating func compare(_ lists: ListPair, whole: SavedValue) throws {
    var start = 0
    var oldEnd = lists.oldCount
    var newEnd = lists.newCount
    while start < min(oldEnd, newEnd), lists.areSame(start, start) { start += 1 }
    while start < min(oldEnd, newEnd), lists.areSame(oldEnd - 1, newEnd - 1) {
      oldEnd -= 1
      newEnd -= 1
    }
    // A list with a limit loses items at its start as it gains them at its end.
    if start == 0, oldEnd > 1, let dropped = lists.droppedCount {
      add(.integer(0), .integer(dropped), .array([]))
      let kept = lists.oldCount - dropped
      return add(
        .integer(kept), .integer(0), .array(try (kept..<lists.newCount).map(lists.newItem)))
    }
    let changed = (start..<newEnd).filter { oldEnd != newEnd || !lists.areSame($0, $0) }
    if changed.count > max(lists.newCount / 2, 4) { return add(whole) }
    guard oldEnd == newEnd else {
      return add(.integer(start), .integer(oldEnd - start), .array(try changed.map(lists.newItem)))
    }
    for index in changed {
      try at(.integer(index)) { try $0.compare(lists.oldItem(index), lists.newItem(index)) }
    }
  }

  private mutating func at(_ step: SavedValue, _ work: (inout Difference) throws -> Void) throws {
    path.append(step)
    try work(&self)
    path.removeLast()
  }
}

/// Two versions of a list, whose items can be compared without being encoded.
struct ListPair {
  let oldCount: Int
  let newCount: Int
  let areSame: (_ old: Int, _ new: Int) -> Bool
  let oldItem: (Int) throws -> SavedValue
  let newItem: (Int) throws -> SavedValue

  /// How many items the new list lacks at its start, if it then has all the others in their order.
  fileprivate var droppedCount: Int? {
    guard newCount > 0, let dropped = (1..<oldCount).first(where: { areSame($0, 0) }),
      oldCount - dropped <= newCount, dropped < oldCount / 2
    else { return nil }
    return (dropped..<oldCount).allSatisfy { areSame($0, $0 - dropped) } ? dropped : nil
  }
}

extension SavedValue {
  /// Unlike `==`, this tells "é" from "e" with a combining accent.
  fileprivate func isSame(as other: SavedValue) -> Bool {
    switch (self, other) {
    case (.string(let first), .string(let second)): Subtree.isSameValue(first, second)
    case (.array(let first), .array(let second)): first.elementsEqual(second) { $0.isSame(as: $1) }
    case (.object(let first), .object(let second)):
      first.count == second.count && first.allSatisfy { second[$0]?.isSame(as: $1) == true }
    default: self == other
    }
  }

  /// Applies the edits of a ``Difference``, as they were read from the store.
  package mutating func apply(_ edits: SavedValue?) throws(Difference.Mismatch) {
    guard case .array(let edits) = edits else { throw Difference.Mismatch() }
    for edit in edits {
      guard case .array(let parts) = edit, case .array(let path) = parts.first else {
        throw Difference.Mismatch()
      }
      try apply(Array(parts.dropFirst()), at: path[...])
    }
  }

  private mutating func apply(_ operands: [SavedValue], at path: ArraySlice<SavedValue>)
    throws(Difference.Mismatch)
  {
    // The value is taken out, so that its collection is changed in place.
    switch (exchange(&self, with: .null), path.first) {
    case (.object(var fields), .string(let key)):
      if path.count == 1, operands.isEmpty {
        fields[key] = nil
      } else {
        try fields[key, default: .null].apply(operands, at: path.dropFirst())
      }
      self = .object(fields)
    case (.array(var items), .integer(let index)) where items.indices.contains(index):
      try items[index].apply(operands, at: path.dropFirst())
      self = .array(items)
    case (_, nil) where operands.count == 1:
      self = operands[0]
    case (.string(let text), nil) where operands.count == 2:
      guard let addition = operands[1].text else { throw Difference.Mismatch() }
      self = .string(text + addition)
    case (.array(var items), nil) where operands.count == 3:
      guard
        case (.integer(let start), .integer(let count), .array(let new)) = (
          operands[0], operands[1], operands[2]
        ),
        (0...items.count).contains(start), (0...items.count - start).contains(count)
      else { throw Difference.Mismatch() }
      items.replaceSubrange(start..<start + count, with: new)
      self = .array(items)
    default:
      throw Difference.Mismatch()
    }
  }
}
