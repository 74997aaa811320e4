/// Shows content at the end of the body or in an outlet, clear of any ancestor that would clip it.
///
/// ```swift
/// if isSaved { Portal { p(.class("toast")) { "Saved" } } }
/// ```
///
/// The content has the state, environment, error boundary and lifetime of where it is written.
public struct Portal<Content: View>: PrimitiveView {
  private let outlet: String?
  private let content: Content

  /// Creates a portal to the ``PortalOutlet`` of that name, or without one to the end of the body.
  public init(to outlet: String? = nil, @ViewBuilder content: () -> Content) {
    self.outlet = outlet
    self.content = content()
  }

  /// Writes the content into its outlet.
  public static func write(_ view: Self, to writer: inout TreeWriter) {
    writer.portal(to: view.outlet, of: Content.self) { Content.write(view.content, to: &$0) }
  }
}

/// The place where each ``Portal`` that names it appears. It adds no element of its own.
public struct PortalOutlet: PrimitiveView {
  private let name: String

  /// Creates an outlet. If two share a name, the first counts.
  public init(_ name: String) {
    self.name = name
  }

  /// Writes the content of the portals.
  public static func write(_ view: Self, to writer: inout TreeWriter) {
    writer.outlet(named: view.name)
  }
}
