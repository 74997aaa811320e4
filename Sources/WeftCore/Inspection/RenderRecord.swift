/// One evaluation of a view's body, and why it happened.
public struct RenderRecord: Equatable, Sendable {
  /// Why a body was evaluated.
  @nonexhaustive
  public enum Cause: Equatable, Sendable, CustomStringConvertible {
    /// The view appeared.
    case mounted
    /// Its parent rendered, and the view is not `Equatable` or not equal.
    case parent
    /// State that it reads changed, such as `Counter.count`.
    case state(String)
    /// An environment value that it reads changed.
    case environment

    /// The cause in words.
    public var description: String {
      switch self {
      case .mounted: "mounted"
      case .parent: "its parent rendered"
      case .state(let name): "\(name) changed"
      case .environment: "the environment changed"
      }
    }
  }

  /// The name of the view's type.
  public let view: String
  /// Why it rendered.
  public let cause: Cause
}

/// Collects the renders of a tree. A tree has one only while it is being watched.
package final class RenderTrace {
  private var causes: [ObjectIdentifier: RenderRecord.Cause] = [:]
  private var records: [RenderRecord] = []
  /// The names of values that belong to the tree and to no view.
  private var names: [ObjectIdentifier: (source: () -> Source?, name: String)] = [:]

  package init() {}

  /// Returns the renders since the last call.
  package func take() -> [RenderRecord] {
    defer { records = [] }
    return records
  }

  func note(_ cause: RenderRecord.Cause, for node: ViewNode) {
    causes[ObjectIdentifier(node)] = cause
  }

  func name(_ source: Source, as name: String) {
    names[ObjectIdentifier(source)] = ({ [weak source] in source }, name)
  }

  func name(of source: Source) -> String? {
    names[ObjectIdentifier(source)].flatMap { $0.source() === source ? $0.name : nil }
  }

  func recordRender(of node: ViewNode) {
    let cause = causes.removeValue(forKey: ObjectIdentifier(node)) ?? .parent
    records.append(RenderRecord(view: node.type.name, cause: node.isPlaced ? cause : .mounted))
  }

  func forget(_ node: ViewNode) {
    causes[ObjectIdentifier(node)] = nil
  }
}
