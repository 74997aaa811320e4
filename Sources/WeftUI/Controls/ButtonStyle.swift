/// A look of your own for buttons and links. It may read `@Environment`.
///
/// ```swift
/// struct Pill: ButtonStyle {
///   func makeBody(configuration: Configuration) -> some View {
///     configuration.label.padding(8).background(.fill, in: .capsule)
///       .opacity(configuration.isPressed ? 0.6 : 1)
///   }
/// }
/// ```
public protocol ButtonStyle: DynamicProperty, SendableMetatype {
  /// The type of what the button shows.
  associatedtype Body: View

  /// What a style knows of a button.
  typealias Configuration = ButtonStyleConfiguration

  /// Returns what the button shows.
  @ViewBuilder func makeBody(configuration: Configuration) -> Body
}

/// What a ``ButtonStyle`` knows of a button.
public struct ButtonStyleConfiguration {
  /// The button's label.
  public let label: AnyView
  /// What kind of thing the button does.
  public let role: ButtonRole?
  fileprivate let readIsPressed: () -> Bool

  /// Whether the button is held down. A style that reads this is rendered both ways, and the browser
  /// switches between the two with no round trip.
  public var isPressed: Bool { readIsPressed() }
}

struct StyledLabel<Style: ButtonStyle>: View {
  let style: Style
  let label: AnyView
  let role: ButtonRole?
  @State(saved: false) private var showsPress = false

  init(style: Style, label: AnyView, role: ButtonRole?) {
    self.style = style
    self.label = label
    self.role = role
  }

  var body: some View {
    span(.class("weft-box weft-at-rest")) { look(isPressed: false) }
    if showsPress {
      span(.class("weft-box weft-pressed"), .hidden()) { look(isPressed: true) }
    }
  }

  private func look(isPressed: Bool) -> Style.Body {
    style.makeBody(
      configuration: ButtonStyleConfiguration(label: label, role: role) {
        if !showsPress { showsPress = true }
        return isPressed
      })
  }
}

/// How large controls are.
public enum ControlSize: CaseIterable, Sendable {
  /// From the smallest to the largest.
  case mini, small, regular, large, extraLarge
}

extension View {
  /// Sets the size of the buttons and fields in this view.
  public func controlSize(_ size: ControlSize) -> some View {
    let (scale, font): (Double, Double) =
      switch size {
      case .mini: (0.68, 0.75)
      case .small: (0.8, 0.875)
      case .regular: (1, 1)
      case .large: (1.2, 1.0625)
      case .extraLarge: (1.45, 1.1875)
      }
    return themed(
      Styling(
        .element,
        [
          .style("--weft-control-height", "calc(var(--weft-regular-height) * \(scale.css))"),
          .style("--weft-control-font", "\(font.css)rem"),
        ]))
  }
}
