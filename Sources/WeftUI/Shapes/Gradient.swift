import WeftLibC

/// A place in a view, from (0, 0) at its top left to (1, 1) at its bottom right.
public struct UnitPoint: Hashable, Codable, Sendable {
  /// The share of the width, and of the height.
  public var x, y: Double

  /// Creates a point.
  public init(x: Double, y: Double) {
    self.x = x
    self.y = y
  }

  /// The top left corner.
  public static let topLeading = Self(x: 0, y: 0)
  /// The middle of the top.
  public static let top = Self(x: 0.5, y: 0)
  /// The top right corner.
  public static let topTrailing = Self(x: 1, y: 0)
  /// The middle of the left side.
  public static let leading = Self(x: 0, y: 0.5)
  /// The middle.
  public static let center = Self(x: 0.5, y: 0.5)
  /// The middle of the right side.
  public static let trailing = Self(x: 1, y: 0.5)
  /// The bottom left corner.
  public static let bottomLeading = Self(x: 0, y: 1)
  /// The middle of the bottom.
  public static let bottom = Self(x: 0.5, y: 1)
  /// The bottom right corner.
  public static let bottomTrailing = Self(x: 1, y: 1)

  var css: String { "\((x * 100).css)% \((y * 100).css)%" }
}

/// Colours that blend into each other.
public struct Gradient: Hashable, Codable, Sendable {
  /// A colour at a place from 0 to 1.
  public struct Stop: Hashable, Codable, Sendable {
    /// The colour.
    public var color: Color
    /// The place.
    public var location: Double

    /// Creates a stop.
    public init(color: Color, location: Double) {
      self.color = color
      self.location = location
    }
  }

  /// The stops, in order.
  public var stops: [Stop]

  /// Creates a gradient from its stops.
  public init(stops: [Stop]) {
    self.stops = stops
  }

  /// Creates a gradient of evenly spaced colours.
  public init(colors: [Color]) {
    stops = colors.enumerated().map {
      Stop(color: $1, location: Double($0) / Double(max(colors.count - 1, 1)))
    }
  }

  /// Returns the stops for CSS, which wants at least two.
  fileprivate func css(placing place: (Double) -> String) -> String {
    let all =
      stops.count > 1
      ? stops : [0, 1].map { Stop(color: stops.first?.color ?? .clear, location: $0) }
    return all.map { "\($0.color.css) \(place($0.location))" }.joined(separator: ", ")
  }
}

/// A gradient that can paint a view, a shape or a text. As a view, it fills the room on offer.
public protocol GradientStyle: View {
  /// The gradient as a CSS image.
  var css: String { get }
}

extension GradientStyle {
  /// An element that is painted with the gradient.
  public var body: some View {
    span(.style("background-image", css)).themed("weft-shape weft-fill-x weft-fill-y", layer: .size)
  }
}

/// A gradient along a line.
public struct LinearGradient: GradientStyle, StandardView, Equatable, Sendable {
  package let gradient: Gradient
  package let start: UnitPoint
  package let end: UnitPoint

  /// The gradient as a CSS image.
  public var css: String {
    let dx = end.x - start.x
    let dy = end.y - start.y
    let isDiagonal = dx != 0 && abs(dx) == abs(dy)
    let direction =
      isDiagonal
      ? "to \(dy > 0 ? "bottom" : "top") \(dx > 0 ? "right" : "left")"
      : "\(Angle.radians(atan2(dx, -dy)).degrees.css)deg"
    // CSS's line goes through the middle, and is just long enough to reach the corners.
    func place(of point: UnitPoint) -> Double {
      0.5 + ((point.x - 0.5) * dx + (point.y - 0.5) * dy) / (abs(dx) + abs(dy))
    }
    let stops = gradient.css {
      "\(((place(of: start) + $0 * (place(of: end) - place(of: start))) * 100).css)%"
    }
    return "linear-gradient(\(direction), \(stops))"
  }

  /// Creates a gradient from one point to another.
  public init(gradient: Gradient, startPoint: UnitPoint, endPoint: UnitPoint) {
    self.gradient = gradient
    start = startPoint
    end = endPoint
  }

  /// Creates a gradient of evenly spaced colours.
  public init(colors: [Color], startPoint: UnitPoint, endPoint: UnitPoint) {
    self.init(gradient: Gradient(colors: colors), startPoint: startPoint, endPoint: endPoint)
  }

  /// Creates a gradient from its stops.
  public init(stops: [Gradient.Stop], startPoint: UnitPoint, endPoint: UnitPoint) {
    self.init(gradient: Gradient(stops: stops), startPoint: startPoint, endPoint: endPoint)
  }

  /// The gradient with the opacity of each colour multiplied by a number between 0 and 1.
  public func opacity(_ opacity: Double) -> LinearGradient {
    let stops = gradient.stops.map {
      Gradient.Stop(color: $0.color.opacity(opacity), location: $0.location)
    }
    return LinearGradient(stops: stops, startPoint: start, endPoint: end)
  }
}

/// A gradient outwards from a point.
public struct RadialGradient: GradientStyle, StandardView, Equatable, Sendable {
  /// The gradient as a CSS image.
  public let css: String

  /// Creates a gradient between two radii in pixels.
  public init(gradient: Gradient, center: UnitPoint, startRadius: Double, endRadius: Double) {
    css =
      "radial-gradient(circle at \(center.css), \(gradient.css { (startRadius + $0 * (endRadius - startRadius)).pixels }))"
  }

  /// Creates a gradient of evenly spaced colours.
  public init(colors: [Color], center: UnitPoint, startRadius: Double, endRadius: Double) {
    self.init(
      gradient: Gradient(colors: colors), center: center, startRadius: startRadius,
      endRadius: endRadius)
  }
}

/// A gradient around a point.
public struct AngularGradient: GradientStyle, StandardView, Equatable, Sendable {
  /// The gradient as a CSS image.
  public let css: String

  /// Creates a gradient that starts at `angle`, and goes once around.
  public init(gradient: Gradient, center: UnitPoint, angle: Angle = .zero) {
    css =
      "conic-gradient(from \((angle.degrees + 90).css)deg at \(center.css), \(gradient.css { "\(($0 * 100).css)%" }))"
  }

  /// Creates a gradient of evenly spaced colours.
  public init(colors: [Color], center: UnitPoint, angle: Angle = .zero) {
    self.init(gradient: Gradient(colors: colors), center: center, angle: angle)
  }
}

extension GradientStyle where Self == LinearGradient {
  /// A gradient along a line.
  public static func linearGradient(colors: [Color], startPoint: UnitPoint, endPoint: UnitPoint)
    -> Self
  {
    Self(colors: colors, startPoint: startPoint, endPoint: endPoint)
  }
}

extension View {
  /// Paints a gradient behind the view.
  public func background(_ gradient: some GradientStyle) -> some View {
    themed(Styling(.paint, [.style("background-image", gradient.css)], claims: [.background]))
  }

  /// Paints a shape with a gradient behind the view.
  public func background(_ gradient: some GradientStyle, in shape: some Shape) -> some View {
    background { shape.fill(gradient) }
  }

  /// Paints the view's text with a gradient.
  public func foregroundStyle(_ gradient: some GradientStyle) -> some View {
    themed(
      Styling(
        .paint, [.class("weft-painted-text"), .style("background-image", gradient.css)],
        claims: [.background]), by: .content)
  }
}

extension Shape {
  /// Paints the inside with a gradient.
  public func fill(_ gradient: some GradientStyle) -> some View { gradient.clipShape(self) }
}
