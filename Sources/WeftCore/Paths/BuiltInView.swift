/// One of Weft's own views, which takes one step in a stable path.
///
/// Its body is hidden from paths, and so are other built-in views in that body. The body marks the
/// author's content with `authored(as:)`, and its own keyed lists with `keyed(as:)`. The handlers
/// and the ``BuiltInState`` of everything else belong to the step itself, so a body listens for each
/// event in one place, or keys the places.
package protocol BuiltInView: View {
  /// The name of the step. It is part of the stored formats, so it must never change.
  static var pathStep: String { get }
}

/// A built-in view, or a dynamic property of one, that has state to save.
package protocol BuiltInState {
  /// The `@State` properties that are saved, by the names that they have in the stored formats.
  static var savedCells: [String: PartialKeyPath<Self>] { get }
}

extension BuiltInState {
  static var savedCellNamesByOffset: [Int?: String] {
    Dictionary(uniqueKeysWithValues: savedCells.map { (MemoryLayout.offset(of: $1), $0) })
  }
}

/// A piece of a built-in view that paths tell apart from its other pieces, as in `Section:header`.
///
/// The names are part of the stored formats. A node has room for fifteen cases.
package enum PathPart: UInt8 {
  /// Pieces of the author's content. A path that goes on below `content` leaves that name out.
  case content = 1
  case label, header, footer, message, actions, fallback
  /// Keyed lists, as in `Table:row[7]:column[0]`.
  case row, column, item
  /// The outer columns of a split view.
  case sidebar, detail
}

/// Where in a built-in view something is written.
struct PathPosition: Equatable {
  /// How many built-in views hide it. The author's content is at level 0.
  var level: UInt8 = 0
  /// The part that it starts, if it is written directly in one.
  var part: PathPart?

  var isHidden: Bool { level > 0 }

  /// Returns the position of the author's content that is written here. Only the outermost built-in
  /// view has a step, so only its parts have names.
  func forAuthored(_ part: PathPart) -> PathPosition {
    isHidden ? PathPosition(level: level - 1, part: level == 1 ? part : nil) : self
  }
}

extension View {
  /// Makes this view the body of `owner`'s step, for a ``StandardView``, which has no node itself.
  /// Saved state tells the view from others of its type by its `title`.
  package func pathStep(of owner: (some StandardView).Type, title: String? = nil) -> some View {
    StepView(owner: owner, title: title, body: self)
  }

  /// Marks content that a built-in view was given, which paths name as they do outside that view.
  package func authored(as part: PathPart = .content) -> some View {
    PathMarker(content: self, mark: .authored(part))
  }

  /// Marks a built-in view's own `ForEach` or `key(_:)` as one whose keys show in paths.
  package func keyed(as part: PathPart) -> some View {
    PathMarker(content: self, mark: .keyed(part))
  }

  /// Hides this view from paths as the body of a built-in view is hidden, but adds no step.
  package func hiddenFromPaths(if isHidden: Bool = true) -> some View {
    PathMarker(content: self, mark: .hidden(isHidden))
  }
}

extension TreeWriter {
  /// Writes what `content.authored()` would.
  package mutating func writeAuthored<Content: View>(_ content: Content) {
    let outer = position
    position = outer.forAuthored(.content)
    Content.write(content, to: &self)
    position = outer
  }
}

extension AnyView {
  /// Marks content that a built-in view was given and has erased. The erasing shows in no path.
  package func authored(as part: PathPart = .content) -> some View {
    ErasedContent(view: self).authored(as: part)
  }
}

private struct StepView<Owner, Body: View>: BuiltInView {
  static var pathStep: String { typeName(of: Owner.self) }

  let title: String?
  let body: Body

  init(owner: Owner.Type, title: String?, body: Body) {
    self.title = title
    self.body = body
  }
}

private struct ErasedContent: PrimitiveView {
  let view: AnyView

  static func write(_ content: Self, to writer: inout TreeWriter) {
    content.view.write(as: .erased, to: &writer)
  }
}

/// Changes the position at which its content is written. It adds no node.
private struct PathMarker<Content: View>: PrimitiveView {
  enum Mark {
    case authored(PathPart)
    case keyed(PathPart)
    case hidden(Bool)
  }

  let content: Content
  let mark: Mark

  static func write(_ view: Self, to writer: inout TreeWriter) {
    let outer = writer.position
    switch view.mark {
    case .authored(let part):
      writer.position = outer.forAuthored(part)
    case .keyed(let part) where outer.level == 1:
      writer.position.part = part
    case .hidden(true):
      writer.position = PathPosition(level: outer.level + 1)
    default:
      break
    }
    Content.write(view.content, to: &writer)
    writer.position = outer
  }
}
