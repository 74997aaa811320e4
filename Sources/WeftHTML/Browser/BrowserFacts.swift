import WeftFoundation

/// Something that a browser can tell about itself.
package protocol BrowserFact: Equatable, Reportable {
  /// Its name in the client's `facts` module.
  static var factName: String { get }

  /// Returns the value that a client's text stands for, if any. The text may be anything at all.
  static func read(report: String) -> Self?
}

/// Asks a page's browser for the facts that its views read.
///
/// Each question names what the server knows, and is answered once, when that is no longer so. It
/// is asked again only while a view reads the fact, so reports stop when their readers go.
final class BrowserFacts: PageService {
  final class Question<Fact: BrowserFact> {
    fileprivate let answer: TrackedValue<Fact?>
    fileprivate var lastReport = ""
    fileprivate var isOpen = false

    fileprivate init(in tree: Tree) {
      answer = TrackedValue(nil, in: tree)
    }
  }

  private static let longestReport = 100

  let viewport: Question<Size>
  let colorScheme: Question<ColorScheme>
  let locale: Question<Locale>
  let timeZone: Question<TimeZone>
  private weak var bridge: BrowserBridge?

  init(bridge: BrowserBridge, tree: Tree) {
    self.bridge = bridge
    viewport = Question(in: tree)
    colorScheme = Question(in: tree)
    locale = Question(in: tree)
    timeZone = Question(in: tree)
    tree.pageHandlers["facts"] = { [weak self] values in
      try self?.receive(values)
      return nil
    }
  }

  fileprivate func answer<Fact>(to question: Question<Fact>) -> Fact? {
    if !question.isOpen { ask(question) }
    return question.answer.value
  }

  private func ask<Fact>(_ question: Question<Fact>) {
    question.isOpen = true
    bridge?.send("watch", [Fact.factName, question.lastReport], in: "facts")
  }

  /// `values` are names and reports, alternating.
  private func receive(_ values: [String]) throws(MalformedEvent) {
    guard values.count.isMultiple(of: 2), values.count <= 8,
      values.allSatisfy({ $0.utf8.count <= Self.longestReport })
    else { throw MalformedEvent() }

    for index in stride(from: 0, to: values.count, by: 2) {
      let name = values[index]
      let report = values[index + 1]
      func offer<Fact>(to question: Question<Fact>) {
        guard name == Fact.factName, question.isOpen else { return }
        question.lastReport = report
        question.isOpen = false
        if let fact = Fact.read(report: report) { question.answer.update(to: fact) }
        if question.answer.hasReaders { ask(question) }
      }
      offer(to: viewport)
      offer(to: colorScheme)
      offer(to: locale)
      offer(to: timeZone)
    }
  }
}

extension EnvironmentValues {
  /// Returns what the browser last said. The browser is asked only for facts that are read.
  func reported<Fact>(_ question: (BrowserFacts) -> BrowserFacts.Question<Fact>) -> Fact? {
    guard !isBeingChanged, let facts = bridge?.service(BrowserFacts.self) else { return nil }
    return facts.answer(to: question(facts))
  }
}
