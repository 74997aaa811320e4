/// One row of a list that knows its rows.
struct ListRow {
  enum Kind {
    case item, header, footer
  }

  var kind = Kind.item
  let key: AnyHashable
  /// What the row stands for in a selection.
  var tag: AnyHashable?
  /// How deep in an outline it is. The outermost rows are at 0.
  var level = 0
  /// Whether the rows below this one show, if it has any.
  var isExpanded: Binding<Bool>?
  let view: () -> AnyView
}

/// A view that a list looks into for rows of its own.
protocol ListPart {
  func add(to rows: inout ListRows, at place: ListRows.Place)
}

/// The content of a list as one run of rows. The rows of a `ForEach` are not visited until they are asked for.
struct ListRows: IndexedRows {
  /// Where in the list's content something is.
  struct Place {
    var path = ""
    var level = 0

    func appending(_ step: String, deeper: Bool = false) -> Place {
      Place(path: path + step, level: level + (deeper ? 1 : 0))
    }

    /// Rows of different sections may have the same id.
    func key(for id: AnyHashable) -> AnyHashable {
      path.isEmpty ? id : AnyHashable([AnyHashable(path), id])
    }
  }

  private enum Segment {
    case single(ListRow)
    case run(any IndexedRows, Place)
  }

  private(set) var rowCount = 0
  private(set) var isOutline = false
  private var segments: [(start: Int, content: Segment)] = []
  private let accepts: (AnyHashable) -> Bool
  /// The paths of the open rows that have no binding of their own.
  private let expanded: Binding<Set<String>>

  init(
    _ content: any View, accepting accepts: @escaping (AnyHashable) -> Bool,
    expanded: Binding<Set<String>> = .constant([])
  ) {
    self.accepts = accepts
    self.expanded = expanded
    add(content, at: Place())
  }

  /// Returns whether content has more in it than the rows of one `ForEach`.
  static func hasStructure(_ content: some View) -> Bool {
    (content as? any ListRun)?.holdsParts != false
  }

  // MARK: Collecting

  mutating func add(_ view: any View, at place: Place, id: AnyHashable? = nil) {
    if let part = view as? any ListPart { return part.add(to: &self, at: place) }
    if let run = view as? any ListRun, !run.holdsParts {
      segments.append((rowCount, .run(run, place)))
      rowCount += run.rowCount
    } else if let container = view as? any ViewContainer {
      for (step, inner) in container.subviews { add(inner, at: place.appending(step)) }
    } else {
      add(
        ListRow(key: place.path, tag: tag(of: view, id: id), level: place.level) { AnyView(view) })
    }
  }

  mutating func add(_ row: ListRow) {
    if row.isExpanded != nil { isOutline = true }
    segments.append((rowCount, .single(row)))
    rowCount += 1
  }

  /// Returns the binding that says whether the row at a place is open.
  func expansion(at place: Place) -> Binding<Bool> {
    Binding(
      get: { [expanded] in expanded.wrappedValue.contains(place.path) },
      set: { [expanded] isOpen in
        if isOpen {
          expanded.wrappedValue.insert(place.path)
        } else {
          expanded.wrappedValue.remove(place.path)
        }
      })
  }

  /// Returns a view's own tag, or else the id of its element, if that can be selected.
  func tag(of view: Any, id: AnyHashable?) -> AnyHashable? {
    if let own = (view as? any TaggedView)?.tagValue, accepts(own) { return own }
    if let id, accepts(id) { return id }
    return unwrapped(view, as: (any TaggedView).self).flatMap {
      accepts($0.tagValue) ? $0.tagValue : nil
    }
  }

  // MARK: Reading

  subscript(index: Int) -> ListRow {
    let (start, content) = segments[position(of: index)]
    switch content {
    case .single(let row): return row
    case .run(let rows, let place):
      let offset = index - start
      let id = rows.key(at: offset)
      let isPlain = (rows as? any ListRun)?.hasTags == false && accepts(id)
      let tag =
        isPlain
        ? id
        : (rows as? any ListRun).flatMap { self.tag(of: $0.untypedContent(at: offset), id: id) }
      return ListRow(key: place.key(for: id), tag: tag, level: place.level) { rows.row(at: offset) }
    }
  }

  var rowData: any RandomAccessCollection {
    if case .run(let rows, _) = segments.last?.content { rows.rowData } else { 0..<rowCount }
  }

  func key(at index: Int) -> AnyHashable {
    let (start, content) = segments[position(of: index)]
    switch content {
    case .single(let row): return row.key
    case .run(let rows, let place): return place.key(for: rows.key(at: index - start))
    }
  }

  func row(at index: Int) -> AnyView { self[index].view() }

  /// Returns the index of the row for an element with this id.
  func index(of id: AnyHashable) -> Int? {
    for (start, content) in segments {
      switch content {
      case .single(let row): if row.tag == id { return start }
      case .run(let rows, _):
        if let offset = (0..<rows.rowCount).first(where: { rows.key(at: $0) == id }) {
          return start + offset
        }
      }
    }
    return nil
  }

  /// Returns the index of the header that the row at `index` is under, if there is one.
  func header(above index: Int) -> Int? {
    guard index < rowCount else { return nil }
    let found = segments[...position(of: index)].last {
      if case .single(let row) = $0.content { row.kind != .item } else { false }
    }
    return found.flatMap { self[$0.start].kind == .header ? $0.start : nil }
  }

  /// Runs the `onDelete` actions for those of their rows that pass a test.
  func delete(where isUnwanted: (Int) -> Bool) throws {
    var deletions: [() throws -> Void] = []
    for case (let start, .run(let rows, _)) in segments {
      let offsets = (0..<rows.rowCount).filter { isUnwanted(start + $0) }
      if let delete = (rows as? any ListRun)?.deleteAction, !offsets.isEmpty {
        deletions.append { try delete(offsets) }
      }
    }
    for deletion in deletions.reversed() { try deletion() }
  }

  /// Returns the position of the last segment that starts at or before a row.
  private func position(of index: Int) -> Int {
    var range = segments.indices
    while range.count > 1 {
      let middle = (range.lowerBound + range.upperBound) / 2
      range =
        segments[middle].start <= index ? middle..<range.upperBound : range.lowerBound..<middle
    }
    return range.lowerBound
  }
}

/// Rows that come from a collection.
protocol ListRun: IndexedRows {
  /// Whether each element stands for a section or an outline, and not for one row.
  var holdsParts: Bool { get }
  var hasTags: Bool { get }
  var deleteAction: (([Int]) throws -> Void)? { get }

  func untypedContent(at offset: Int) -> Any
}

extension ForEach: ListRun {
  var holdsParts: Bool { Content.self is any ListPart.Type || Content.self is any ListRun.Type }
  var hasTags: Bool { Content.self is any TaggedView.Type }
  var deleteAction: (([Int]) throws -> Void)? { nil }

  func untypedContent(at offset: Int) -> Any { content(at: offset) }
}
