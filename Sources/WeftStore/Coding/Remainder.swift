/// What a type has left unread of one part of a saved value, so that a write can carry it along.
package final class Remainder {
  /// What the part was decoded from.
  var source: SavedValue?
  /// What the decoded part encodes to.
  var known: SavedValue?
  /// What was saved here, if the part is something else in its place.
  var replaced: SavedValue?
  /// Whether ``replaced`` did not fit, as opposed to having been converted.
  var isMisfit = false
  /// The properties or the entries that were read.
  var fields: [String: Remainder] = [:]
  /// The elements in their saved order. One that was left out has no ``known``.
  var items: [Remainder] = []

  init() {}

  init(replacing saved: SavedValue, by value: some Encodable, isMisfit: Bool) {
    known = try? SavedValue(encoding: value)
    replaced = saved
    self.isMisfit = isMisfit
  }

  /// Whether anything saved does not show in the decoded value, other than unknown properties.
  package var hasMisfit: Bool {
    isMisfit || fields.values.contains(where: \.hasMisfit) || items.contains(where: \.hasMisfit)
  }

  /// Forgets an attempt to decode the part.
  func reset() {
    fields = [:]
    items = []
    replaced = nil
    isMisfit = false
  }

  /// Returns what to store for a new value: that value, with all that was not read put back.
  /// Whatever the new value takes the place of is added to `displaced`.
  package func carried(into new: SavedValue, displacing displaced: inout [DisplacedValue])
    -> SavedValue
  {
    carried(into: new, at: [], displacing: &displaced)
  }

  private func carried(
    into new: SavedValue, at path: [String]?, displacing displaced: inout [DisplacedValue]
  ) -> SavedValue {
    if let replaced {
      if new == known, isMisfit { return replaced }
      if let path {
        displaced.removeAll { $0.path == path && ($0.value == source || $0.value == replaced) }
        displaced.insert(DisplacedValue(path: path, value: replaced), at: 0)
      }
    }
    switch (source, new) {
    // Another id is another thing, which has none of this one's properties.
    case (.object(let saved)?, .object(var written)) where known?["id"] == written["id"]:
      for (name, value) in saved {
        if let field = fields[name], let new = written[name] {
          written[name] = field.carried(
            into: new, at: path.map { $0 + [name] }, displacing: &displaced)
        } else if written[name] == nil, known?[name] == nil, fields[name]?.known == nil {
          written[name] = value
        }
      }
      return .object(written)
    case (.array?, .array(let written)):
      return .array(carried(into: written))
    default:
      return new
    }
  }

  private func carried(into new: [SavedValue]) -> [SavedValue] {
    let shown = items.filter { $0.known != nil }
    var origins = [Remainder?](repeating: nil, count: new.count)
    var taken: Set<ObjectIdentifier> = []
    // An element is known by its id, or else by being unchanged, or else by its position.
    func match(by mark: (SavedValue, _ index: Int) -> SavedValue?) {
      var free: [SavedValue: [Remainder]] = [:]
      for (index, item) in shown.enumerated().reversed() where !taken.contains(.init(item)) {
        if let mark = item.known.flatMap({ mark($0, index) }) {
          free[mark, default: []].append(item)
        }
      }
      for (index, value) in new.enumerated() where origins[index] == nil {
        guard let mark = mark(value, index), let item = free[mark]?.popLast() else { continue }
        origins[index] = item
        taken.insert(ObjectIdentifier(item))
      }
    }
    match { value, _ in value["id"] }
    match { value, _ in value }
    match { value, index in value["id"] == nil ? .integer(index) : nil }

    var none: [DisplacedValue] = []
    var written = zip(new, origins).map { $1?.carried(into: $0, at: nil, displacing: &none) ?? $0 }
    for (index, item) in items.enumerated() where item.known == nil {
      if let value = item.replaced { written.insert(value, at: min(index, written.count)) }
    }
    return written
  }
}
