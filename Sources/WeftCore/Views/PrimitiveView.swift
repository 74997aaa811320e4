/// A built-in view, which writes itself into its parent's content and has no body. Only Weft's own
/// views conform.
public protocol PrimitiveView: View where Body == Never {}

extension PrimitiveView {
  /// Never evaluated.
  public var body: Never { preconditionFailure("\(Self.self) is a primitive and has no body") }
}

extension Never: View {
  /// Never evaluated.
  public var body: Never { preconditionFailure("Never has no values") }
}

extension String: PrimitiveView {
  /// Writes the string as one text node.
  @inlinable
  public static func write(_ view: String, to writer: inout TreeWriter) {
    writer.text(view)
  }
}
