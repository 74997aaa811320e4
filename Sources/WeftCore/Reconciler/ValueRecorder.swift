/// Notes which of the values that a body writes differ from the usual ones of a shape.
struct ValueRecorder {
  /// The shape has to outlast the recorder's use of these.
  private var usual: UnsafeBufferPointer<String?>
  /// The values that differ, in the order of their indices.
  var own: [Subtree.OwnValue]
  private(set) var count = 0

  /// `buffer` is an empty array whose capacity can be reused.
  init(usual: [String?], buffer: [Subtree.OwnValue]) {
    self.usual = usual.withUnsafeBufferPointer { $0 }
    own = buffer
  }

  /// All values so far.
  var all: [String?] {
    var all = Array(usual.prefix(count)) + repeatElement(nil, count: max(count - usual.count, 0))
    for entry in own { all[entry.index] = entry.value }
    return all
  }

  @inline(__always)
  mutating func append(_ value: String?) {
    if !isUsual(value, at: count) { own.append(.init(index: count, value: value)) }
    count += 1
  }

  /// Changes one of the latest values.
  mutating func modify(at index: Int, _ change: (String?) -> String?) {
    let position = own.lastIndex { $0.index < index }.map { $0 + 1 } ?? 0
    let isOwn = position < own.count && own[position].index == index
    let value = change(isOwn ? own.remove(at: position).value : usual[index])
    if !isUsual(value, at: index) { own.insert(.init(index: index, value: value), at: position) }
  }

  /// Records the same values against those of another shape.
  mutating func rebase(on shape: Subtree.Shape) {
    let values = all
    usual = shape.usualValues.withUnsafeBufferPointer { $0 }
    count = 0
    own.removeAll(keepingCapacity: true)
    for value in values { append(value) }
  }

  @inline(__always)
  private func isUsual(_ value: String?, at index: Int) -> Bool {
    index < usual.count
      && (isIdentical(usual[index], value) || Subtree.isSameValue(usual[index], value))
  }
}
