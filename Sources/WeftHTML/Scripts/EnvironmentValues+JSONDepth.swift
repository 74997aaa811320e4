import WeftCore

extension EnvironmentValues {
  private enum JSONDepthKey: EnvironmentKey {
    static var defaultValue: Int { 64 }
  }

  /// How deeply the JSON that a client sends may nest. An app's `Limits` set it.
  package var jsonDepthLimit: Int {
    get { self[JSONDepthKey.self] }
    set { self[JSONDepthKey.self] = newValue }
  }
}
