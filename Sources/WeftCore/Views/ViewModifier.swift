/// A reusable change to any view. It may hold `@State` and read `@Environment`.
///
/// ```swift
/// struct Card: ViewModifier {
///   func body(content: Content) -> some View { section(.class("card")) { content } }
/// }
/// ```
public protocol ViewModifier {
  /// The type of the modified view.
  associatedtype Body: View

  /// Stands for the view that is being modified.
  typealias Content = ModifierContent

  /// Returns the modified view.
  @ViewBuilder func body(content: Content) -> Body
}

/// The view that a ``ViewModifier`` was applied to.
public struct ModifierContent: PrimitiveView {
  let content: AnyView

  @usableFromInline
  init(_ content: AnyView) {
    self.content = content
  }

  /// Writes the original view.
  public static func write(_ view: Self, to writer: inout TreeWriter) {
    view.content.write(as: .modified, to: &writer)
  }
}

extension View {
  /// Applies `modifier` to this view.
  @inlinable
  public func modifier(_ modifier: some ViewModifier) -> some View {
    ModifiedView(modifier: modifier, content: self)
  }
}

@usableFromInline
struct ModifiedView<Modifier: ViewModifier, Content: View>: View {
  @usableFromInline let modifier: Modifier
  @usableFromInline let content: Content

  @inlinable
  init(modifier: Modifier, content: Content) {
    self.modifier = modifier
    self.content = content
  }

  @inlinable
  var body: Modifier.Body {
    modifier.body(content: ModifierContent(AnyView(content)))
  }
}

/// A modified view of any type. It goes by the name of its modifier.
protocol AnyModifiedView {
  static var modifierType: Any.Type { get }
}

extension ModifiedView: AnyModifiedView {
  static var modifierType: Any.Type { Modifier.self }
}
