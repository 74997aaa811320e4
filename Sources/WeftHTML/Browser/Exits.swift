/// Holds the completions of unmounts until the client reports that their elements have left.
package final class Exits: PageService {
  static let module = "transition"
  private static let attribute = "\(ReservedAttribute.prefix)-\(module)"
  /// The client cuts an exit off after five seconds, so only one that is not answering meets this.
  private static let timeLimit = Duration.seconds(10)
  /// With this many waiting, further unmounts complete at once.
  private static let capacity = 1000

  var clock: EnvironmentClock?
  private unowned let bridge: BrowserBridge
  /// The exits that have not ended. They go by ticket, since node ids are not the same in a replay.
  private var waiting: [Int: (completion: () -> Void, timeout: Task<Void, Never>?)] = [:]
  private var lastTicket = 0

  package init(bridge: BrowserBridge, tree: Tree) {
    self.bridge = bridge
    tree.pageHandlers["exited"] = { [weak self] values in
      guard values.count == 1, let ticket = Int(values[0]) else { throw MalformedEvent() }
      self?.finish(ticket)
      return nil
    }
  }

  /// Returns nil if none of the nodes that are about to be removed has a transition.
  package func delayOfRemoval(of nodes: [PlacedNode]) -> RemovalDelay? {
    let ids = nodes.filter { $0.has(Self.attribute) }.map(\.id)
    return ids.isEmpty ? nil : { self.wait(for: ids, then: $0) }
  }

  /// Calls `completion` once the elements that were just removed have finished their transitions.
  private func wait(for ids: [Int], then completion: @escaping () -> Void) {
    guard let clock, waiting.count < Self.capacity else { return completion() }
    lastTicket += 1
    let timeout = bridge.tree?.startTask { [weak self, lastTicket] in
      try await clock.sleep(for: Self.timeLimit)
      self?.finish(lastTicket)
    }
    waiting[lastTicket] = (completion, timeout)
    bridge.send("awaitExit", ([lastTicket] + ids).map(String.init), in: Self.module)
  }

  package func finishAll() {
    for ticket in waiting.keys.sorted() { finish(ticket) }
  }

  private func finish(_ ticket: Int) {
    guard let exit = waiting.removeValue(forKey: ticket) else { return }
    exit.timeout?.cancel()
    exit.completion()
  }
}

extension HTMLElement {
  /// Animates the element with CSS classes when it is added to a live page, and when it is removed.
  ///
  /// ```css
  /// .fade-enter, .fade-exit { transition: opacity 0.2s }
  /// .fade-hidden { opacity: 0 }
  /// ```
  ///
  /// It has `NAME-enter` while it comes and `NAME-exit` while it goes, and `NAME-hidden` is the
  /// look that it comes from and goes to. `onDisappear` waits until it has gone. An element that
  /// comes or goes as part of a parent element is not animated.
  public func transition(_ name: String?) -> Self {
    guard let name, !name.isEmpty, !name.contains(where: \.isWhitespace) else {
      return attributes([name.map(HTMLAttribute.refused) ?? .behavior(Exits.module, nil)])
    }
    return attributes([.behavior(Exits.module, name)]).onWrite { writer in
      guard let exits = writer.environment.bridge?.service(Exits.self) else { return }
      exits.clock = exits.clock ?? writer.environment.clock
    }
  }
}
