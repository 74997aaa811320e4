/// The texts that the views below one view have given it, such as their titles. A view that reads them
/// follows them.
package final class Contributions: ViewResource, Equatable {
  private var entries: [(giver: ObjectIdentifier, text: String)] = []
  private var signal: TrackedValue<[String]>?

  /// Whether a title that is given here is the page's too, as that of a sidebar or a sheet is not.
  package var titlesPage = true

  package init() {}

  package static func == (lhs: Contributions, rhs: Contributions) -> Bool { lhs === rhs }

  /// The texts, in the order that they were first given.
  package var texts: [String] { signal?.value ?? [] }

  package func release() {
    signal = nil
  }

  fileprivate func start(in tree: Tree) {
    signal = signal ?? TrackedValue([], in: tree)
  }

  fileprivate func set(_ text: String?, by giver: ObjectIdentifier) {
    switch (entries.firstIndex { $0.giver == giver }, text) {
    case (let index?, let text?): entries[index].text = text
    case (let index?, nil): entries.remove(at: index)
    case (nil, let text?): entries.append((giver, text))
    case (nil, nil): break
    }
    signal?.update(to: entries.map { $0.text })
  }
}

private final class Contribution: ViewResource {
  var receiver: Contributions?

  func release() {
    receiver.take()?.set(nil, by: ObjectIdentifier(self))
  }
}

extension TreeWriter {
  /// Returns the contributions that this place collects.
  package mutating func contributions() -> Contributions {
    let contributions = resource(Contributions.self)
    contributions.start(in: site.tree)
    return contributions
  }

  /// Keeps `text` among the contributions until the next render replaces it, or the view goes.
  package mutating func contribute(_ text: String?, to receiver: Contributions?) {
    let contribution = resource(Contribution.self)
    if contribution.receiver !== receiver { contribution.release() }
    contribution.receiver = receiver
    receiver?.set(text, by: ObjectIdentifier(contribution))
  }
}
