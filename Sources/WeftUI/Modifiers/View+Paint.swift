extension View {
  /// Paints a colour behind the view.
  public func background(_ color: Color) -> some View {
    themed(Styling(.paint, [.style("background-color", color.css)], claims: [.background]))
  }

  /// Paints a shape behind the view.
  public func background(_ color: Color, in shape: some Shape) -> some View {
    ShapedBackground(content: self, color: color, shape: shape)
  }

  /// Draws a line around the view. It follows round corners, and takes up room.
  public func border(_ color: Color, width: Double = 1) -> some View {
    let border = HTMLAttribute.style("border", "\(width.nonNegative.pixels) solid \(color.css)")
    return themed(Styling(.paint, [border], claims: [.border]))
  }

  /// Rounds the view's corners, and cuts off what lies outside them.
  public func cornerRadius(_ radius: Double) -> some View {
    clipShape(RoundedRectangle(cornerRadius: radius))
  }

  /// Cuts off what lies outside the view's frame.
  public func clipped() -> some View { clipShape(Rectangle()) }

  /// Cuts off what lies outside a shape.
  public func clipShape(_ shape: some Shape) -> some View {
    if let radius = (shape as? any BasicShape)?.borderRadius {
      let attributes: [HTMLAttribute] = [.class("weft-clip"), .style("border-radius", radius)]
      return themed(Styling(.paint, attributes, claims: [.corners]))
    }
    let mask: HTMLAttribute =
      shape is Circle ? .style("clip-path", "circle()") : .style("mask", shape.cssMask)
    // A browser masks last, so a shadow that follows needs an element of its own.
    return themed(Styling(.effect, [.class("weft-mask"), mask], claims: [.mask, .shadow]))
  }

  /// Casts a shadow in the form of what the view paints.
  public func shadow(
    color: Color = Color(white: 0, opacity: 0.2), radius: Double, x: Double = 0, y: Double = 0
  ) -> some View {
    let shadow = "drop-shadow(\(x.pixels) \(y.pixels) \(radius.nonNegative.pixels) \(color.css))"
    return themed(Styling(.effect, [.style("filter", shadow)], claims: [.shadow]))
  }

  /// Makes the view translucent, from 0 for invisible to 1 for opaque.
  public func opacity(_ opacity: Double) -> some View {
    themed(Styling(.effect, [.style("opacity", opacity.fraction.css)], claims: [.opacity]))
  }

  /// Draws the view elsewhere, without moving its neighbours.
  public func offset(x: Double = 0, y: Double = 0) -> some View {
    themed(Styling(.effect, [.style("translate", "\(x.pixels) \(y.pixels)")], claims: [.offset]))
  }
}

/// The shape's type decides which form is written, so this needs no condition, and like the other
/// style modifiers is no part of any stable path.
private struct ShapedBackground<Content: View, Outline: Shape>: PrimitiveView {
  let content: Content
  let color: Color
  let shape: Outline

  static func write(_ view: Self, to writer: inout TreeWriter) {
    func write<Form: View>(_ form: Form) { Form.write(form, to: &writer) }
    guard let radius = (view.shape as? any BasicShape)?.borderRadius else {
      return write(view.content.background { view.shape.fill(view.color) })
    }
    let styles: [HTMLAttribute] = [
      .style("background-color", view.color.css), .style("border-radius", radius),
    ]
    write(view.content.themed(Styling(.paint, styles, claims: [.background, .corners])))
  }
}

extension Shape {
  fileprivate var cssMask: String {
    let canvas = self is Path ? "" : " viewBox='0 0 100 100' preserveAspectRatio='none'"
    let figure = "<path d='\(path(in: .canvas).svgData)'/>"
    return
      "url(\"data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'\(canvas)>\(figure)</svg>\")"
  }
}
