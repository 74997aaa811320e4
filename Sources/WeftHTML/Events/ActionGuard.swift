extension HTMLAttribute {
  /// Refuses the element's clicks, keys and submits while the page is offline, and tells the visitor.
  /// They would otherwise wait, and run when the connection is back.
  public static var requiringConnection: Self { .behavior(ActionGuard.module) }

  /// Like ``requiringConnection``, and also refuses them if `value` has changed since the page
  /// that the visitor saw.
  ///
  /// ```swift
  /// button(.requiringConnection(guarding: price)) { "Pay \(price)" }.on(.click) { pay(price) }
  /// ```
  public static func requiringConnection(guarding value: some Encodable) -> Self {
    // The page needs only to change with the value, and should not give it away.
    let text = (try? ScriptJSON.encode(value)) ?? String(reflecting: value)
    return .behavior(ActionGuard.module, text.digest)
  }
}

/// What the server and the client agree on about guarded actions.
package enum ActionGuard {
  package static let module = "guard"
  package static let attribute = "data-weft-guard"
  package static let refusal = "refuseStale"
  package static let notice = "This changed just as you chose it. Please check it and try again."
}

extension EnvironmentValues {
  /// The attribute for the elements that listen for commands, in a view that requires a connection.
  package var actionGuard: HTMLAttribute? {
    get { self[ofType: HTMLAttribute.self] }
    set { self[ofType: HTMLAttribute.self] = newValue }
  }
}

extension View {
  package func guarded(by attribute: HTMLAttribute) -> some View {
    EffectView(environment(\.actionGuard, attribute)) { $0.checkForDisabledElements() }
  }
}

extension BrowserBridge {
  /// Tells the visitor that an action was refused, because the page changed while it was on its way.
  package func noteRefusedAction() {
    // A client that stops acknowledging frames must not pile these up.
    guard !isWaiting(toSend: ActionGuard.refusal) else { return }
    send(ActionGuard.refusal, [ActionGuard.notice], in: ActionGuard.module)
  }
}

extension String {
  /// A short hash (FNV-1a) that is the same in every process.
  package var digest: String {
    let hash = utf8.reduce(0xcbf2_9ce4_8422_2325 as UInt64) {
      ($0 ^ UInt64($1)) &* 0x100_0000_01b3
    }
    return String(hash, radix: 36)
  }
}

/// Whether a page has a socket, for the views that ask.
package final class Connectivity: PageService {
  package let isConnected: TrackedValue<Bool>

  package init(bridge: BrowserBridge, tree: Tree) {
    isConnected = TrackedValue(true, in: tree)
  }
}

extension EnvironmentValues {
  /// False while the tab has lost its connection and the session waits for it to come back.
  ///
  /// The visitor cannot see what is rendered meanwhile. Use it to pause work, or to tell others.
  public var isConnected: Bool { bridge?.service(Connectivity.self)?.isConnected.value ?? true }
}
