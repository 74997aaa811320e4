/// The SVG of a plot: its grid lines and its marks. It is larger than the plot, which shows a
/// window of it.
struct Canvas: View, Equatable {
  private let gridLines: [String]
  private let layers: [Layer]
  private let isHorizontal: Bool

  init(_ plot: Plot) {
    isHorizontal = plot.isHorizontal
    layers = plot.layers
    let axis = plot.valueAxis
    gridLines = (axis.options.isHidden ? [] : axis.ticks).map { tick in
      let position = axis.scale.position(tick.number)
      return plot.isHorizontal ? "M\(position) 0v\(Scale.canvas)" : "M0 \(position)h\(Scale.canvas)"
    }
  }

  var body: some View {
    svg(.aria("hidden", true)) {
      stretched(.class("weft-chart-lines")) { SVG.path(.attribute("d", gridLines.joined())) }
      ForEach(layers) { LayerView(layer: $0, isHorizontal: isHorizontal) }
    }
  }
}

/// Returns an element whose content is drawn in the canvas's units. Strokes keep their width.
private func stretched<Content: View>(
  _ attributes: HTMLAttribute..., @ViewBuilder content: () -> Content
) -> HTMLElement<Content> {
  svg(
    .attribute("viewBox", "0 0 \(Scale.canvas) \(Scale.canvas)"),
    .attribute("preserveAspectRatio", "none"), content: content
  )
  .attributes(attributes)
}

/// Defines a layer's gradient, and gives the layer's marks the way to refer to it.
private struct GradientUser<Marks: View>: View {
  let layer: Layer
  let marks: (_ reference: String) -> Marks
  @UniqueID private var id

  var body: some View {
    layer.paint.gradient(id: id, transform: layer.gradientTransform)
    marks("url(#\(id))")
  }
}

private struct LayerView: View, Equatable {
  let layer: Layer
  let isHorizontal: Bool

  var body: some View {
    if layer.paint.isGradient, [.line, .area, .bar].contains(layer.id.kind) {
      GradientUser(layer: layer, marks: marks)
    } else {
      marks(gradient: nil)
    }
  }

  private func marks(gradient: String?) -> some View {
    let isLine = layer.id.kind == .line
    return SVG.g(
      .class("weft-chart-\(layer.id.kind)"), .style("color", layer.paint.color.css),
      .style("fill", isLine ? nil : gradient)
    ) {
      if layer.id.kind == .bar {
        ForEach(layer.bars) { rectangle(for: $0) }
      } else {
        stretched {
          if !layer.outline.isEmpty {
            path(layer.outline)
              .attributes(.class("weft-chart-outline"), .style("stroke", isLine ? gradient : nil))
          }
          if !layer.strokes.isEmpty { path(layer.strokes).attributes(dotWidth) }
        }
      }
    }
    .attributes(presentation)
  }

  /// The dots on a line are wider than the line.
  private var dotWidth: HTMLAttribute {
    .attribute("stroke-width", layer.id.kind == .line ? dotDiameter.markup() : nil)
  }

  private var dotDiameter: Double { 2 * ((layer.style.symbolArea ?? 40) / .pi).squareRoot() }

  private var presentation: [HTMLAttribute] {
    let style = layer.style
    let width: Double? =
      switch layer.id.kind {
      case .point: dotDiameter
      case .line: style.stroke?.lineWidth ?? 2
      case .rule: style.stroke?.lineWidth ?? 1.5
      default: nil
      }
    let stroke = layer.id.kind == .point ? nil : style.stroke
    let dashes = stroke?.dash.map { $0.markup() }.joined(separator: " ") ?? ""
    return [
      .attribute("opacity", style.opacity?.markup()), .attribute("stroke-width", width?.markup()),
      .attribute("stroke-dasharray", dashes.isEmpty ? nil : dashes),
      .attribute("stroke-linecap", (stroke?.lineCap ?? .round).rawValue),
    ]
  }

  /// Returns a path whose changes travel as edits.
  private func path(_ data: String) -> HTMLElement<EmptyView> {
    SVG.path(.attribute("d", data), .behavior("path"))
  }

  /// Returns a bar in percentages of the canvas, so that its corners stay round at any size.
  private func rectangle(for bar: Bar) -> HTMLElement<EmptyView> {
    func percentage(_ position: Double) -> String {
      (position * 100 / Double(Scale.canvas)).markup(decimals: 3) + "%"
    }
    var start = percentage(Double(bar.index) - bar.thickness / 2)
    var thickness = percentage(max(bar.thickness, 1))
    var shift: Double?
    var insetThickness: String?
    switch bar.size {
    case .fixed(let pixels):
      start = percentage(Double(bar.index))
      thickness = pixels.limited(to: 0...1000).markup()
      shift = -pixels.limited(to: 0...1000) / 2
    case .inset(let pixels):
      shift = pixels.limited(to: 0...1000)
      insetThickness = "calc(\(thickness) - \((2 * pixels.limited(to: 0...1000)).markup())px)"
    case .automatic, .ratio:
      break
    }
    let across = isHorizontal ? "height" : "width"
    return SVG.rect(
      .attribute(isHorizontal ? "y" : "x", start),
      .attribute(isHorizontal ? "x" : "y", percentage(Double(bar.values.lowerBound))),
      .attribute(isHorizontal ? "width" : "height", percentage(Double(bar.values.count - 1))),
      .attribute(across, thickness), .attribute("rx", (layer.style.cornerRadius ?? 2).markup()),
      .attribute("transform", shift.map { "translate(\(isHorizontal ? "0 " : "")\($0.markup()))" }),
      .style(across, insetThickness))
  }
}
