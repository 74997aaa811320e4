/// An uncaught error or a trap in one tab, with the way that led to it.
package struct TabFailure: Sendable {
  package typealias Sink = @Sendable (TabFailure) -> Void

  /// Words that are equal for repeats of one failure, and that hold none of a visitor's data.
  package let identity: String
  /// Makes the redacted log, which takes time. It returns nil if the tab's trail is not whole.
  package let makeLog: @Sendable () -> PatchLog?

  static func identity(of trap: Trap) -> String {
    let place = trap.file.map { "at \($0.split(separator: "/").last ?? ""):\(trap.line ?? 0)" }
    return "A trap \(place ?? "in \(trap.view ?? "a page")")"
  }

  static func identity(of error: any Error, during activity: Activity?) -> String {
    let name = caseName(of: error)
    // The activity of a request names its path, which may hold anything.
    let handler = activity?.handlerPath.map { ", \($0.withoutRowKeys)" } ?? ""
    let place = activity?.view == nil ? nil : activity.map { $0.description + handler }
    return "\(type(of: error))\(name.map { ".\($0)" } ?? "") (\(place ?? "Loading a page"))"
  }
}
