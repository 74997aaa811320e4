/// The sizes of a record's values. Small ones are not counted, since noting one takes as much.
package struct RecordSize {
  private static let smallest = 256

  private var sizes: [String: Int] = [:]
  package private(set) var total = 0

  package init() {}

  /// Counts changes, unless they make the record both larger and larger than `limit`.
  package mutating func admit(_ changes: [String: SavedValue?], within limit: Int = .max) -> Bool {
    var changed: [(name: String, size: Int?)] = []
    var growth = 0
    for (name, value) in changes where !SplitValues.isDifference(name) {
      let size = (value?.byteCount).flatMap { $0 < Self.smallest ? nil : $0 }
      guard size != sizes[name] else { continue }
      changed.append((name, size))
      growth += (size ?? 0) - sizes[name, default: 0]
    }
    guard growth <= 0 || total + growth <= limit else { return false }
    for (name, size) in changed { sizes[name] = size }
    total += growth
    return true
  }
}
