/// Shows a part of a ``Shared`` value, and renders again only when that part changes.
public struct SharedReader<Value: Sendable, Slice: Equatable, Content: View>: View {
  private let shared: Shared<Value>
  private let keyPath: KeyPath<Value, Slice>
  private let content: (Slice) -> Content

  /// Shows the part at `keyPath`. Patch logs hold it if it is `Codable`.
  public init(
    _ shared: Shared<Value>, select keyPath: KeyPath<Value, Slice>,
    @ViewBuilder content: @escaping (Slice) -> Content
  ) {
    self.shared = shared
    self.keyPath = keyPath
    self.content = content
  }

  /// Shows the whole value.
  public init(_ shared: Shared<Value>, @ViewBuilder content: @escaping (Slice) -> Content)
  where Slice == Value {
    self.init(shared, select: \.self, content: content)
  }

  /// The content for the current slice.
  public var body: some View {
    let source = SliceSource(
      changes: shared.changes, name: "", keyPath: keyPath, label: { "shared \(Slice.self)" },
      read: { [shared, keyPath] in shared.value[keyPath: keyPath] })
    return SliceView(source: source, content: content)
  }
}

extension SharedReader: BuiltInView {
  package static var pathStep: String { "SharedReader" }
}
