/// A shape that CSS can describe at any size. `cqmin` is a hundredth of its shorter side.
protocol BasicShape: Shape {
  /// The SVG element, for an outline that lies `inset` pixels within the frame.
  func figure(inset: Double) -> HTMLElement<EmptyView>

  /// The `border-radius` that gives a box this shape, if there is one.
  var borderRadius: String? { get }
}

// Safari before 17.4 ignores `rx` and `ry` as styles, and takes the plainer attributes instead.

private func roundedBox(cornerRadius: String?, orPixels pixels: Double? = nil) -> HTMLElement<
  EmptyView
> {
  SVG.rect(
    .attribute("width", "100%"), .attribute("height", "100%"), .attribute("rx", pixels?.pixels),
    .style("rx", cornerRadius))
}

private func oval(_ x: String, _ y: String) -> HTMLElement<EmptyView> {
  SVG.ellipse(.style("rx", x), .style("ry", y))
    .attributes(["cx", "cy", "rx", "ry"].map { .attribute($0, "50%") })
}

/// A rectangle that fills its frame.
public struct Rectangle: BasicShape, StandardView, Equatable {
  /// Creates a rectangle.
  public init() {}

  /// The sides of `rect`.
  public func path(in rect: Rect) -> Path { Path(rect) }

  func figure(inset: Double) -> HTMLElement<EmptyView> { roundedBox(cornerRadius: nil) }
  var borderRadius: String? { "0" }
}

/// A rectangle with round corners.
public struct RoundedRectangle: BasicShape, StandardView, Equatable {
  /// The radius in pixels. At most half of the shorter side is used.
  public let cornerRadius: Double

  /// Creates a rectangle with round corners.
  public init(cornerRadius: Double) {
    self.cornerRadius = cornerRadius
  }

  /// The sides of `rect`, joined by quarter circles.
  public func path(in rect: Rect) -> Path { Path(roundedRect: rect, cornerRadius: cornerRadius) }

  func figure(inset: Double) -> HTMLElement<EmptyView> {
    let radius = (cornerRadius - inset).nonNegative
    return roundedBox(cornerRadius: "min(\(radius.pixels), 50cqmin)", orPixels: radius)
  }

  var borderRadius: String? { cornerRadius.nonNegative.pixels }
}

/// A rectangle whose shorter sides are half circles.
public struct Capsule: BasicShape, StandardView, Equatable {
  /// Creates a capsule.
  public init() {}

  /// The capsule that fills `rect`.
  public func path(in rect: Rect) -> Path { Path(roundedRect: rect, cornerRadius: .infinity) }

  func figure(inset: Double) -> HTMLElement<EmptyView> {
    roundedBox(cornerRadius: "50cqmin", orPixels: 16)
  }
  var borderRadius: String? { "9999px" }
}

/// An ellipse that fills its frame.
public struct Ellipse: BasicShape, StandardView, Equatable {
  /// Creates an ellipse.
  public init() {}

  /// The ellipse that touches the sides of `rect`.
  public func path(in rect: Rect) -> Path { Path(ellipseIn: rect) }

  func figure(inset: Double) -> HTMLElement<EmptyView> { oval("50%", "50%") }
  var borderRadius: String? { "50%" }
}

/// The largest circle that fits in the middle of its frame.
public struct Circle: BasicShape, StandardView, Equatable {
  /// Creates a circle.
  public init() {}

  /// The largest circle in the middle of `rect`.
  public func path(in rect: Rect) -> Path {
    let side = min(rect.width, rect.height)
    return Path(ellipseIn: rect.insetBy(dx: (rect.width - side) / 2, dy: (rect.height - side) / 2))
  }

  func figure(inset: Double) -> HTMLElement<EmptyView> { oval("50cqmin", "50cqmin") }
  var borderRadius: String? { nil }
}

extension Shape where Self == Rectangle {
  /// A rectangle.
  public static var rect: Self { Rectangle() }
}

extension Shape where Self == RoundedRectangle {
  /// A rectangle with round corners.
  public static func rect(cornerRadius: Double) -> Self {
    RoundedRectangle(cornerRadius: cornerRadius)
  }
}

extension Shape where Self == Capsule {
  /// A capsule.
  public static var capsule: Self { Capsule() }
}

extension Shape where Self == Ellipse {
  /// An ellipse.
  public static var ellipse: Self { Ellipse() }
}

extension Shape where Self == Circle {
  /// A circle.
  public static var circle: Self { Circle() }
}
