/// A shape with a fill, a stroke or both. ``Shape/fill(_:)->PaintedShape`` and its like make one.
public struct PaintedShape: StandardView {
  /// The outline.
  public let shape: any Shape
  /// The colour of the inside, or nil for the text colour.
  public let fillColor: Color?
  /// The colour of the line, or nil for the text colour.
  public private(set) var strokeColor: Color?
  /// How the line is drawn, if there is one.
  public private(set) var strokeStyle: StrokeStyle?
  /// How far the outline lies within the frame.
  private var inset = 0.0

  init(shape: any Shape, fillColor: Color? = nil) {
    self.shape = shape
    self.fillColor = fillColor
  }

  /// Adds a line centred on the outline.
  public func stroke(_ color: Color? = nil, lineWidth: Double = 1) -> PaintedShape {
    stroke(color, style: StrokeStyle(lineWidth: lineWidth))
  }

  /// Adds a line centred on the outline, with dashes, caps or joins.
  public func stroke(_ color: Color? = nil, style: StrokeStyle) -> PaintedShape {
    var shape = self
    shape.strokeColor = color
    shape.strokeStyle = style
    shape.inset = 0
    return shape
  }

  /// Adds a line that stays inside the shape's frame.
  public func strokeBorder(_ color: Color? = nil, lineWidth: Double = 1) -> PaintedShape {
    var shape = stroke(color, lineWidth: lineWidth)
    shape.inset = lineWidth.nonNegative / 2
    return shape
  }

  /// An `svg`, in an element that its lengths are relative to.
  public var body: some View {
    StylingReader { stylings in
      let drawing = drawing(in: stylings.innermostFixedSize)
      let isLabelled = stylings.contains { $0.claims.contains(.label) }
      return span(
        .class("weft-ratio weft-circle", if: shape is Circle),
        .attribute("role", isLabelled ? "img" : nil),
        .style("padding", inset > 0 ? inset.pixels : nil)
      ) {
        svg(.aria("hidden", true)) { drawing.figure.attributes(paint) }.attributes(drawing.canvas)
      }
      .themed("weft-shape weft-fill-x weft-fill-y", layer: .size)
    }
  }

  private var paint: [HTMLAttribute] {
    let fill = HTMLAttribute.style("fill", fillColor?.css)
    guard let strokeStyle else { return [fill] }
    return [fill, .style("stroke", strokeColor?.css ?? "currentcolor")] + strokeStyle.attributes
  }

  private func drawing(in size: Size?) -> (figure: HTMLElement<EmptyView>, canvas: [HTMLAttribute])
  {
    if let basic = shape as? any BasicShape { return (basic.figure(inset: inset), []) }
    let rect = size.map {
      Rect(x: 0, y: 0, width: max($0.width - 2 * inset, 0), height: max($0.height - 2 * inset, 0))
    }
    let figure = SVG.path(.attribute("d", shape.path(in: rect ?? .canvas).svgData))
    let isStretched = rect == nil && !(shape is Path)
    let canvas: [HTMLAttribute] = [
      .attribute("viewBox", isStretched ? "0 0 100 100" : nil),
      .attribute("preserveAspectRatio", isStretched ? "none" : nil),
    ]
    return (figure, canvas)
  }
}

extension Rect {
  /// What a shape draws in when only the browser knows its size.
  static let canvas = Rect(x: 0, y: 0, width: 100, height: 100)
}

extension [Styling] {
  fileprivate var innermostFixedSize: Size? {
    first { $0.layer == .padding || $0.layer == .size }?.fixedSize
      .map { Size(width: $0.x, height: $0.y) }
  }
}
