import WeftCore

/// The title and head elements that the mounted views of one page ask for.
package final class DocumentHead {
  fileprivate var entries: [HeadEntry] = []

  /// Set whenever the title or the markup may have changed.
  package var isChanged = false

  private var serial = 0
  private var stylesheets: [BuiltInStylesheet] = []
  /// Whether a server stands behind the page to serve Weft's own stylesheets.
  private let linksStylesheets: Bool

  package init(linksStylesheets: Bool = true) {
    self.linksStylesheets = linksStylesheets
  }

  /// Adds a stylesheet for good, ahead of what views add.
  fileprivate func add(_ stylesheet: BuiltInStylesheet) {
    guard !stylesheets.contains(where: { $0 === stylesheet }) else { return }
    stylesheets.append(stylesheet)
    isChanged = true
  }

  /// Counts from 1, for ids that have to be unique in the document.
  func nextSerial() -> Int {
    serial += 1
    return serial
  }

  package var title: String { entries.last { $0.title != nil }?.title ?? "" }

  /// The elements in the order they were first asked for, each once.
  package var markup: String {
    var seen: Set<String> = []
    let elements =
      stylesheets.map { $0.markup(asLink: linksStylesheets) } + entries.flatMap(\.elements)
    return elements.filter { seen.insert($0).inserted }.joined()
  }
}

/// A stylesheet that comes with Weft.
package final class BuiltInStylesheet: Sendable {
  /// It has no hash, so that a change to the stylesheet is no change to anyone's patch logs.
  package let path: String
  package let text: String

  package init(path: String, text: String) {
    self.path = path
    self.text = text
  }

  fileprivate func markup(asLink: Bool) -> String {
    asLink
      ? "<link rel=\"stylesheet\" href=\"\(path)\" \(ReservedAttribute.head)=\"\">"
      : "<style>\(text)</style>"
  }
}

extension TreeWriter {
  package func require(_ stylesheet: BuiltInStylesheet) {
    environment.documentHead?.add(stylesheet)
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
    (self.head, self.title, self.elements) = (head, title, elements)
  }

  func release() {
    head?.entries.removeAll { $0 === self }
    head?.isChanged = true
  }
}

extension EnvironmentValues {
  private enum HeadKey: EnvironmentKey {
    static var defaultValue: DocumentHead? { nil }
  }

  package var documentHead: DocumentHead? {
    get { self[HeadKey.self] }
    set { self[HeadKey.self] = newValue }
  }
}
