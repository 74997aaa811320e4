#if canImport(FoundationEssentials)
  import FoundationEssentials
  import FoundationInternationalization
#else
  import Foundation
#endif

/// An icon and a title.
///
/// ```swift
/// Label("Inbox", systemImage: "tray")
/// ```
public struct Label<Title: View, Icon: View>: StandardView {
  private let title: Title
  private let icon: Icon

  /// Creates a label from any two views.
  public init(@ViewBuilder title: () -> Title, @ViewBuilder icon: () -> Icon) {
    self.title = title()
    self.icon = icon()
  }

  /// The two in a row. A title that does not show is still there for screen readers.
  public var body: some View {
    EnvironmentReader { environment in
      let style = environment.labelStyle
      return span(
        .class("weft-icon-only", if: style == .iconOnly),
        .class("weft-titled", if: style == .titleAndIcon)
      ) {
        span(.class("weft-label-icon"), .aria("hidden", true), .hidden(style == .titleOnly)) {
          icon
        }
        span(.class("weft-label-title")) { title }
      }
      .themed("weft-icon-label", by: .content)
    }
  }
}

extension Label<Text, Image> {
  /// Creates a label with one of the icons of ``Image/init(systemName:)``.
  public init(_ titleKey: LocalizedStringKey, systemImage: String) {
    self.init(title: { Text(titleKey) }, icon: { Image(systemName: systemImage) })
  }
}

/// Which parts of a ``Label`` show.
@nonexhaustive
public enum LabelStyle: Sendable {
  /// Both, except in a narrow toolbar, which shows the icon.
  case automatic
  /// Always both, only the icon, or only the title.
  case titleAndIcon, iconOnly, titleOnly
}

extension View {
  /// Sets the style of the labels in this view.
  public func labelStyle(_ style: LabelStyle) -> some View {
    environment(\.labelStyle, style)
  }

  /// Shows a number at the end of this view, unless it is zero.
  public func badge(_ count: Int) -> some View { badge(Text(badging: count)) }

  /// Shows a short text at the end of this view.
  public func badge(_ titleKey: LocalizedStringKey?) -> some View {
    badge(titleKey.map { Text($0) })
  }

  /// Shows any text at the end of this view.
  @_disfavoredOverload
  public func badge(_ text: Text?) -> some View { Badged(content: self, text: text) }
}

private struct Badged<Content: View>: PrimitiveView {
  let content: Content
  let text: Text?

  static func write(_ view: Self, to writer: inout TreeWriter) {
    span {
      view.content
      view.text.map(badgeElement).hiddenFromPaths()
    }
    .themed("weft-badged", by: .content)
    .write(into: &writer)
  }
}

func badgeElement(_ text: Text) -> some View {
  span { text }.themed("weft-badge", by: .content)
}

extension Text {
  init?(badging count: Int) {
    guard count != 0 else { return nil }
    self.init(count, format: .number)
  }
}

extension EnvironmentValues {
  var labelStyle: LabelStyle {
    get { self[ofType: LabelStyle.self] ?? .automatic }
    set { self[ofType: LabelStyle.self] = newValue }
  }
}
