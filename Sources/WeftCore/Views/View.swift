/// A piece of a page, described by its props and its state.
///
/// ```swift
/// struct Greeting: View {
///   let name: String
///   var body: some View { p { "Hello, \(name)" } }
/// }
/// ```
///
/// A view that is also `Equatable` is skipped while its parent passes it an equal value.
public protocol View: SendableMetatype {
  /// The type of this view's content.
  associatedtype Body: View

  /// This view's content. An error thrown here goes to the nearest ``ErrorBoundary``.
  @ViewBuilder var body: Body { get throws }

  /// Adds `view` to its parent's content. Weft implements this; your views never do.
  static func write(_ view: Self, to writer: inout TreeWriter)

  /// Adds the body of `view` to its own content. Weft implements this; your views never do.
  static func writeBody(of view: Self, to writer: inout TreeWriter) throws
}

// These are requirements, and inlinable, so that the compiler specialises the walk over each
// body in the module that knows the body's concrete type.
extension View {
  /// Gives the view a node of its own, which holds its state.
  @inlinable
  public static func write(_ view: Self, to writer: inout TreeWriter) {
    writer.child(view)
  }

  /// Evaluates the body and walks it.
  @inlinable
  public static func writeBody(of view: Self, to writer: inout TreeWriter) throws {
    Body.write(try view.body, to: &writer)
  }
}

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
