/// Shows content at the end of the body or in an outlet, clear of any ancestor that would clip it.
///
/// ```swift
/// if isSaved { Portal { p(.class("toast")) { "Saved" } } }
/// ```
///
/// The content has the state, environment, error boundary and lifetime of where it is written. In a
/// modal dialog, it shows over that dialog.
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
    let dialog = view.outlet == nil ? writer.environment.dialogOutlet : nil
    writer.portal(to: view.outlet ?? dialog, of: Content.self) { writer in
      guard dialog != nil else { return Content.write(view.content, to: &writer) }
      // The client lifts this into the top layer, where the dialog does not clip it.
      let layer = div(.attribute("popover", "manual"), .behavior("layer")) { view.content }
      type(of: layer).write(layer, to: &writer)
    }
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
