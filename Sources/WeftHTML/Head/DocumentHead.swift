/// The title and head elements that the mounted views of one page ask for.
package final class DocumentHead {
  fileprivate var entries: [HeadEntry] = []

  /// It is set whenever the title or the markup may have changed.
  package var isChanged = false

  /// The language of the page, if a view has declared one.
  package var language: String?

  /// Tells an island from the others in its host's document. Nil for a page.
  package var islandNumber: Int?

  private var serial = 0
  private var stylesheets: [BuiltInStylesheet] = []
  private var prefix = PathPrefix.none
  /// Whether a server stands behind the page to serve Weft's own stylesheets.
  let linksStylesheets: Bool

  package init(linksStylesheets: Bool = true) {
    self.linksStylesheets = linksStylesheets
  }

  /// Adds a stylesheet for good, ahead of what views add.
  fileprivate func add(_ stylesheet: BuiltInStylesheet, under prefix: @autoclosure () -> PathPrefix)
  {
    guard !stylesheets.contains(where: { $0 === stylesheet }) else { return }
    if let base = stylesheet.base { add(base, under: prefix()) }
    self.prefix = prefix()
    stylesheets.append(stylesheet)
    isChanged = true
  }

  /// Returns an id that is unique in the document.
  func makeID() -> String {
    serial += 1
    return islandNumber.map { "weft-\($0)-\(serial)" } ?? "weft-\(serial)"
  }

  package var title: String { entries.last { $0.title != nil }?.title ?? "" }

  /// The elements in the order they were first asked for, each once.
  package var markup: String {
    var seen: Set<String> = []
    let elements =
      stylesheets.map(markup(of:)) + entries.flatMap(\.elements)
    return elements.filter { seen.insert($0).inserted }.joined()
  }

  private func markup(of stylesheet: BuiltInStylesheet) -> String {
    guard linksStylesheets else { return "<style>\(stylesheet.text)</style>" }
    let path = prefix.added(to: islandNumber == nil ? stylesheet.path : stylesheet.islandPath)
    return "<link rel=\"stylesheet\" href=\"\(path)\" \(ReservedAttribute.head)=\"\">"
  }
}

extension TreeWriter {
  package mutating func require(_ stylesheet: BuiltInStylesheet) {
    let id = ObjectIdentifier(stylesheet)
    guard exchange(&requiredStylesheet, with: id) != id else { return }
    environment.documentHead?.add(stylesheet, under: environment.prefix)
  }
}

/// One view's share of the head.
final class HeadEntry: ViewResource {
  private var head: DocumentHead?
  private(set) var title: String?
  private(set) var elements: [String] = []

  func update(in head: DocumentHead?, title: String?, elements: [String]) {
    if self.head == nil { head?.entries.append(self) }
    if title != self.title || elements != self.elements { head?.isChanged = true }
    self.head = head
    self.title = title
    self.elements = elements
  }

  func release() {
    head?.entries.removeAll { $0 === self }
    head?.isChanged = true
  }
}

extension EnvironmentValues {
  package var documentHead: DocumentHead? {
    get { self[ofType: DocumentHead.self] }
    set { self[ofType: DocumentHead.self] = newValue }
  }
}

/// An `id` that nothing else on the page has, and that the view keeps. Pages that go through the
/// same steps get the same ids, so logs and first paints compare equal. A restored page has not gone
/// through the same steps, so the client's rebuild knows these ids by their form, and ignores them.
@propertyWrapper
package struct UniqueID: DynamicProperty {
  private final class Storage {
    var id: String?
  }

  @State(saved: false) private var storage = Storage()
  @Environment(\.documentHead) private var document

  package init() {}

  package var wrappedValue: String {
    let id = storage.id ?? document?.makeID() ?? "weft-0"
    storage.id = id
    return id
  }
}

extension TreeWriter {
  private final class IDStorage: ViewResource {
    var id: String?

    func release() {}
  }

  /// Returns what ``UniqueID`` does, for a view that has no node.
  package mutating func uniqueID() -> String { uniqueID(if: true) ?? "weft-0" }

  /// Takes an id only once one is needed.
  package mutating func uniqueID(if isNeeded: Bool) -> String? {
    let storage = resource(IDStorage.self)
    if isNeeded, storage.id == nil { storage.id = environment.documentHead?.makeID() ?? "weft-0" }
    return isNeeded ? storage.id : nil
  }
}

/// A stylesheet that comes with Weft.
package final class BuiltInStylesheet: Sendable {
  /// It has no hash, so that a change to the stylesheet is no change to anyone's patch logs.
  package let path: String
  package let text: String
  /// The stylesheet that has to come before this one.
  let base: BuiltInStylesheet?

  package init(path: String, text: String, after base: BuiltInStylesheet? = nil) {
    self.path = path
    self.text = text
    self.base = base
  }

  /// Where the form of it is that styles islands, and leaves the rest of their host's page alone.
  package var islandPath: String { path.dropLast("css".count) + "island.css" }
}
