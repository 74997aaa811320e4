/// A unit of state and behaviour with no markup. It renders to any value, such as a view model.
///
/// ```swift
/// struct Countdown: Logic {
///   enum Output { case finished }
///   @State var left = 3
///
///   func render(in context: Context) -> (left: Int, tick: () -> Void) {
///     (left, { left > 1 ? left -= 1 : context.send(.finished) })
///   }
/// }
/// ```
///
/// Like a view it has props, `@State` and `@Environment`, and if it is `Equatable` it is skipped
/// while nothing has changed. Show it with a ``LogicView``, or run it in a ``LogicHost``.
public protocol Logic: SendableMetatype {
  /// What the unit renders to: the values to show, and closures and bindings to act with.
  associatedtype Rendering

  /// What the unit tells its parent.
  associatedtype Output = Never

  /// What the unit renders children, runs tasks and sends outputs with.
  typealias Context = LogicContext<Self>

  /// Describes the unit's current state. It should change nothing.
  func render(in context: Context) -> Rendering
}
