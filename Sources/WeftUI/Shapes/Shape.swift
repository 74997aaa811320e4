/// An outline that adapts to the room on offer. As a view, it is filled with the text colour.
///
/// ```swift
/// struct Triangle: Shape {
///   func path(in rect: Rect) -> Path {
///     Path { path in
///       path.move(to: Point(x: rect.midX, y: rect.minY))
///       path.addLine(to: Point(x: rect.maxX, y: rect.maxY))
///       path.addLine(to: Point(x: rect.minX, y: rect.maxY))
///       path.closeSubpath()
///     }
///   }
/// }
/// ```
public protocol Shape: View {
  /// The outline within `rect`.
  ///
  /// The rectangle has the size of a fixed frame that directly follows the shape. Otherwise it is
  /// 100 by 100, and the browser stretches the outline, though not its stroke, to the real size.
  func path(in rect: Rect) -> Path
}

extension Shape {
  /// The shape, filled with the text colour.
  public var body: PaintedShape { PaintedShape(shape: self) }

  /// Paints the inside.
  public func fill(_ color: Color) -> PaintedShape { PaintedShape(shape: self, fillColor: color) }

  /// Draws a line centred on the outline, in the text colour unless given another.
  public func stroke(_ color: Color? = nil, lineWidth: Double = 1) -> PaintedShape {
    fill(.clear).stroke(color, lineWidth: lineWidth)
  }

  /// Draws a line centred on the outline, with dashes, caps or joins.
  public func stroke(_ color: Color? = nil, style: StrokeStyle) -> PaintedShape {
    fill(.clear).stroke(color, style: style)
  }

  /// Draws a line that stays inside the shape's frame.
  public func strokeBorder(_ color: Color? = nil, lineWidth: Double = 1) -> PaintedShape {
    fill(.clear).strokeBorder(color, lineWidth: lineWidth)
  }
}
