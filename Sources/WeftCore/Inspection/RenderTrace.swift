/// Collects the renders of a tree. A tree has one only while it is being watched.
package final class RenderTrace {
  private var causes: [ObjectIdentifier: RenderRecord.Cause] = [:]
  private var records: [RenderRecord] = []

  package init() {}

  /// The renders since the last call.
  package func take() -> [RenderRecord] {
    defer { records = [] }
    return records
  }

  func note(_ cause: RenderRecord.Cause, for node: ViewNode) {
    causes[ObjectIdentifier(node)] = cause
  }

  func recordRender(of node: ViewNode) {
    let cause = causes.removeValue(forKey: ObjectIdentifier(node)) ?? .parent
    records.append(RenderRecord(view: node.type.name, cause: node.isPlaced ? cause : .mounted))
  }

  func forget(_ node: ViewNode) {
    causes[ObjectIdentifier(node)] = nil
  }
}
