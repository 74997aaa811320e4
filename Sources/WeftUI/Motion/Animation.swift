/// How fast and how evenly a change shows. Visitors who ask for less motion see it at once.
public struct Animation: Equatable, Sendable {
  private var seconds: Double
  private var curve: String
  private var pause = 0.0

  /// A short change that starts and ends gently.
  public static let `default` = easeInOut
  /// At one speed.
  public static let linear = linear(duration: 0.3)
  /// Starting gently.
  public static let easeIn = easeIn(duration: 0.3)
  /// Ending gently.
  public static let easeOut = easeOut(duration: 0.3)
  /// Starting and ending gently.
  public static let easeInOut = easeInOut(duration: 0.3)
  /// Like a spring that does not overshoot.
  public static let spring = spring()
  /// Like a spring that does not overshoot.
  public static let smooth = spring()
  /// Like a quick spring.
  public static let snappy = spring(duration: 0.3, bounce: 0.15)
  /// Like a spring that overshoots.
  public static let bouncy = spring(bounce: 0.3)

  /// At one speed, for so many seconds.
  public static func linear(duration: Double) -> Self { Self(seconds: duration, curve: "linear") }
  /// Starting gently, for so many seconds.
  public static func easeIn(duration: Double) -> Self { Self(seconds: duration, curve: "ease-in") }
  /// Ending gently, for so many seconds.
  public static func easeOut(duration: Double) -> Self {
    Self(seconds: duration, curve: "ease-out")
  }
  /// Starting and ending gently, for so many seconds.
  public static func easeInOut(duration: Double) -> Self {
    Self(seconds: duration, curve: "ease-in-out")
  }

  /// Like a spring, which overshoots more as `bounce` goes from 0 to 1.
  public static func spring(duration: Double = 0.5, bounce: Double = 0) -> Self {
    Self(seconds: duration, curve: "cubic-bezier(0.25,\((1 + 1.8 * bounce.fraction).css),0.4,1)")
  }

  /// The animation, starting so many seconds later.
  public func delay(_ seconds: Double) -> Self {
    Self(seconds: self.seconds, curve: curve, pause: seconds)
  }

  /// The animation at so many times its speed.
  public func speed(_ factor: Double) -> Self {
    Self(seconds: seconds / factor, curve: curve, pause: pause / factor)
  }

  /// The duration, the curve and the delay, as CSS's `transition` takes them.
  var css: String { "\(seconds.nonNegative.css)s \(curve) \(pause.nonNegative.css)s" }
}

/// Runs `body`, and animates what it changes: styles blend, and rows glide to their new places.
@discardableResult
public func withAnimation<Result, Failure>(
  _ animation: Animation? = .default, _ body: () throws(Failure) -> Result
) throws(Failure) -> Result {
  if let animation {
    EnvironmentValues.current?.bridge?.send(
      "animate", [animation.css], in: "animation", isLogged: false)
  }
  return try body()
}

extension View {
  /// Animates the changes to this view that come with a change of `value`.
  public func animation(_ animation: Animation?, value: some Equatable) -> some View {
    WriterReader { writer in
      let memory = writer.resource(LastValue.self)
      let hasChanged = memory.differs?(value) == true
      memory.differs = { !value.equals($0) }
      if hasChanged, let animation {
        writer.environment.bridge?.send(
          "animate", [animation.css], in: "animation", isLogged: false
        ) { memory.element?.id }
      }
      writer.environment.bridge?.require("animation")
      return changingElements { $0.onWrite { memory.element = $0.currentElement } }
    }
  }

  /// Animates this view as it is added to a live page, and as it is removed.
  public func transition(_ transition: AnyTransition) -> some View {
    changingElements {
      $0.transition("weft-motion").attributes(transition.styles).themed("weft-motion", by: .content)
    }
  }
}

private final class LastValue: ViewResource {
  var differs: ((Any) -> Bool)?
  var element: ElementHandle?

  func release() {}
}

extension Equatable {
  fileprivate func equals(_ other: Any) -> Bool { self == other as? Self }
}

/// How a view comes and goes.
public struct AnyTransition: Equatable, Sendable {
  /// What a view looks like before it has come, or after it has gone.
  private struct Look: Equatable {
    var opacity = 1.0
    var scale = 1.0
    var shift: String?

    func combined(with other: Look) -> Look {
      Look(
        opacity: opacity * other.opacity, scale: scale * other.scale, shift: shift ?? other.shift)
    }

    func styles(as side: String) -> [HTMLAttribute] {
      [
        .style("--weft-\(side)-opacity", opacity.css), .style("--weft-\(side)-scale", scale.css),
        .style("--weft-\(side)-shift", shift ?? "0"),
      ]
    }
  }

  private var coming = Look()
  private var going = Look()
  private var timing: Animation?

  private init(_ look: Look) {
    coming = look
    going = look
  }

  fileprivate var styles: [HTMLAttribute] {
    coming.styles(as: "from") + going.styles(as: "to") + [.style("--weft-timing", timing?.css)]
  }

  /// With no change.
  public static let identity = Self(Look())
  /// Fading.
  public static let opacity = Self(Look(opacity: 0))
  /// Growing from nothing, and shrinking to it.
  public static let scale = scale(scale: 0)
  /// In from the side where lines begin, and out at the other.
  public static let slide = asymmetric(
    insertion: .move(edge: .leading), removal: .move(edge: .trailing))

  /// Growing from a share of its size, and shrinking to it.
  public static func scale(scale: Double) -> Self { Self(Look(scale: scale)) }

  /// In from a side, and out at that side.
  public static func move(edge: Edge) -> Self {
    let shift =
      switch edge {
      case .top: "0 -100%"
      case .bottom: "0 100%"
      case .leading: "calc(-100% * var(--weft-forward))"
      case .trailing: "calc(100% * var(--weft-forward))"
      }
    return Self(Look(shift: shift))
  }

  /// In from a distance in pixels, and out to it.
  public static func offset(x: Double = 0, y: Double = 0) -> Self {
    Self(Look(shift: "\(x.pixels) \(y.pixels)"))
  }

  /// One way in, and another out.
  public static func asymmetric(insertion: Self, removal: Self) -> Self {
    var transition = insertion
    transition.going = removal.going
    return transition
  }

  /// Both transitions at once.
  public func combined(with other: Self) -> Self {
    var transition = self
    transition.coming = coming.combined(with: other.coming)
    transition.going = going.combined(with: other.going)
    transition.timing = timing ?? other.timing
    return transition
  }

  /// The transition with a duration and a curve of its own.
  public func animation(_ animation: Animation?) -> Self {
    var transition = self
    transition.timing = animation
    return transition
  }
}
