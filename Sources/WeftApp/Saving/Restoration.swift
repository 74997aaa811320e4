/// Tells views that their page was live before, in a session that has ended.
///
/// ```swift
/// @Environment(\.restoration) var restoration
/// …
/// if restoration?.mayHaveLostEvent == true { Text("Please check your last change.") }
/// ```
public struct Restoration: Equatable, Sendable {
  /// Whether an event may have run that the restored state does not show, or shows only in part.
  /// That event is not run again.
  public let mayHaveLostEvent: Bool
}

extension EnvironmentValues {
  private enum RestorationKey: EnvironmentKey {
    static var defaultValue: Restoration? { nil }
  }

  /// Nil unless the page was rebuilt after a restart, a deploy or a long time offline.
  public internal(set) var restoration: Restoration? {
    get { self[RestorationKey.self] }
    set { self[RestorationKey.self] = newValue }
  }
}
