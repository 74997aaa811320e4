import WeftFoundation

/// Stands behind the names of the SwiftUI views that Weft lacks. Do not use it.
///
/// The compiler says that a name is unavailable only if the call around it is otherwise right. So this takes
/// the usual arguments of those views.
public struct LeftOutView: View {
  /// What the content of such a view is given.
  public struct Context {
    /// Exists to give a clear error.
    public let size: Size, date: Date, image: Image?

    /// Exists to give a clear error.
    public func resizable() -> LeftOutView { LeftOutView() }
  }

  /// When such a view would be drawn again.
  public enum Schedule {
    /// Exists to give a clear error.
    case animation, everyMinute
    /// Exists to give a clear error.
    case periodic(from: Date, by: Double)
  }

  /// Nothing.
  public var body: some View { EmptyView() }

  /// Exists to give a clear error.
  public init(url: URL? = nil) {}

  /// Exists to give a clear error.
  public init(in axes: Axis.Set = [], @ViewBuilder content: () -> some View) {}

  /// Exists to give a clear error.
  public init<Placeholder: View>(
    _ schedule: Schedule = .animation, url: URL? = nil,
    @ViewBuilder content: (Context) -> some View,
    @ViewBuilder placeholder: () -> Placeholder = { EmptyView() }
  ) {}

  /// Exists to give a clear error.
  public init(renderer: (inout Context, Size) -> Void) {}

  /// Exists to give a clear error.
  public init(_ title: String, @ViewBuilder destination: () -> some View) {}

  /// Exists to give a clear error.
  public init(@ViewBuilder destination: () -> some View, @ViewBuilder label: () -> some View) {}

  /// Exists to give a clear error.
  public init<Label: View>(
    _ title: String = "", destination: some View, @ViewBuilder label: () -> Label = { EmptyView() }
  ) {}

  /// Exists to give a clear error.
  public init<Label: View>(
    _ title: String = "", value: some Hashable, @ViewBuilder label: () -> Label = { EmptyView() }
  ) {}

  /// Exists to give a clear error.
  public init(_ title: String = "", item: Any) {}

  /// Exists to give a clear error.
  public init(_ title: String, selection: Binding<Color>) {}
}

/// The arguments of the SwiftUI modifiers that Weft lacks, so that an error is about the modifier. Do not use it.
public enum OtherStyle {
  /// Exists to give a clear error.
  case automatic, plain, roundedBorder, squareBorder, grouped, columns, linear, circular, inline,
    small,
    medium, large, enabled, disabled, hidden, visible

  /// Exists to give a clear error.
  case `default`, numberPad, decimalPad, phonePad, emailAddress, never, words, sentences,
    characters,
    done, go, next, search, send

  /// Exists to give a clear error.
  case fraction(Double)
  /// Exists to give a clear error.
  case height(Double)
}
