import WeftCore

/// The title and head elements that the mounted views of one page ask for.
package final class DocumentHead {
  fileprivate var entries: [HeadEntry] = []

  /// Set whenever the title or the markup may have changed.
  package var isChanged = false

  private var serial = 0

  package init() {}

  /// Counts from 1, for ids that have to be unique in the document.
  func nextSerial() -> Int {
    serial += 1
    return serial
  }

  package var title: String { entries.last { $0.title != nil }?.title ?? "" }

  /// The elements in the order they were first asked for, each once.
  package var markup: String {
    var seen: Set<String> = []
    return entries.flatMap(\.elements).filter { seen.insert($0).inserted }.joined()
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
