/// The values in which a block differs from its shape's usual ones, and the action of each trigger.
///
/// Every row of a table has some, so they are packed into one allocation: the two counts and the
/// values' indices in two bytes each, then the values, and then the actions.
struct BlockStorage: ~Copyable {
  /// No block may have more values than this.
  static let capacity = Int(UInt16.max)

  /// It is nil while the block stores nothing.
  private let header: UnsafeMutablePointer<UInt16>?

  init() {
    header = nil
  }

  /// Has the first `kept` actions of `old`, and then those that are `added`. Both arrays are
  /// emptied, and keep their capacity.
  init(
    values: inout [Subtree.OwnValue], keeping kept: Int, of old: borrowing BlockStorage,
    adding added: inout [Listener.Action]
  ) {
    let valueCount = values.count
    let actionCount = kept + added.count
    guard valueCount + actionCount > 0 else {
      header = nil
      return
    }
    let header = UnsafeMutableRawPointer.allocate(
      byteCount: Self.offset(ofAction: actionCount, after: valueCount), alignment: 8
    ).initializeMemory(as: UInt16.self, repeating: UInt16(valueCount), count: 2 + valueCount)
    header[1] = UInt16(actionCount)
    let start = UnsafeMutableRawPointer(header)
    while let own = values.popLast() {
      header[2 + values.count] = UInt16(own.index)
      (start + Self.offset(ofValue: values.count, among: valueCount))
        .initializeMemory(as: String?.self, to: own.value)
    }
    for position in (0..<actionCount).reversed() {
      (start + Self.offset(ofAction: position, after: valueCount))
        .initializeMemory(as: Listener.Action.self, to: added.popLast() ?? old[action: position])
    }
    self.header = header
  }

  deinit {
    guard let header else { return }
    for position in 0..<valueCount { address(ofValue: position).deinitialize(count: 1) }
    for position in 0..<actionCount { address(ofAction: position).deinitialize(count: 1) }
    header.deallocate()
  }

  var valueCount: Int { Int(header?[0] ?? 0) }
  var actionCount: Int { Int(header?[1] ?? 0) }

  /// Returns the index among all values of the one stored at `position`, or `Int.max` past the end.
  func index(ofValue position: Int) -> Int {
    guard let header, (0..<valueCount).contains(position) else { return .max }
    return Int(header[2 + position])
  }

  subscript(value position: Int) -> String? { address(ofValue: position).pointee }

  subscript(action position: Int) -> Listener.Action {
    get { address(ofAction: position).pointee }
    set { address(ofAction: position).pointee = newValue }
  }

  private static func offset(ofValue position: Int, among count: Int) -> Int {
    (2 + count + 3) / 4 * 8 + position * MemoryLayout<String?>.stride
  }

  private static func offset(ofAction position: Int, after valueCount: Int) -> Int {
    offset(ofValue: valueCount, among: valueCount) + position * MemoryLayout<Listener.Action>.stride
  }

  private func address(ofValue position: Int) -> UnsafeMutablePointer<String?> {
    guard let header, (0..<valueCount).contains(position) else { preconditionFailure("no value") }
    return (UnsafeMutableRawPointer(header) + Self.offset(ofValue: position, among: valueCount))
      .assumingMemoryBound(to: String?.self)
  }

  private func address(ofAction position: Int) -> UnsafeMutablePointer<Listener.Action> {
    guard let header, (0..<actionCount).contains(position) else { preconditionFailure("no action") }
    return (UnsafeMutableRawPointer(header) + Self.offset(ofAction: position, after: valueCount))
      .assumingMemoryBound(to: Listener.Action.self)
  }
}
