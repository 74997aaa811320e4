/// A plot with its axes, tooltips and annotations.
///
/// Everything in it is placed by its position on the canvas. The stylesheet finds the place on the
/// page from the window, which is in `--x` and `--w` across, and in `--y` and `--h` down.
struct PlotView: View {
  private static let mostAnnotations = 200

  private let x: AxisLabels
  private let y: AxisLabels
  private let xTitle: String?
  private let yTitle: String?
  private let xWindow: String
  private let yWindow: String
  private let isClipped: Bool
  private let canvas: Canvas
  private let tooltips: TooltipList
  private let annotations: [AnnotationView]
  private let rules: [String]

  init(_ plot: Plot) {
    x = AxisLabels(plot.x, isVertical: false)
    y = AxisLabels(plot.y, isVertical: true)
    xTitle = plot.x.options.title
    yTitle = plot.y.options.title
    xWindow = "--x:\(plot.x.scale.window.lowerBound);--w:\(plot.x.scale.span)"
    yWindow = "--y:\(plot.y.scale.window.lowerBound);--h:\(plot.y.scale.span)"
    isClipped = plot.isClipped
    canvas = Canvas(plot)
    tooltips = TooltipList(plot)
    rules = plot.ruleDescriptions
    annotations = Array(
      plot.placed.lazy.compactMap { AnnotationView($0, in: plot) }.prefix(Self.mostAnnotations))
  }

  var body: some View {
    // A live chart usually changes one of these, so each has an element of its own.
    div(.class("weft-chart-body"), .attribute("style", yWindow)) {
      div(.class("weft-chart-grid"), .attribute("style", xWindow)) { parts }
    }
  }

  @ViewBuilder private var parts: some View {
    if let yTitle { div(.class("weft-chart-y-title")) { yTitle } }
    y
    div(.class("weft-chart-plot")) {
      div(.class("weft-chart-window"), .class("weft-chart-clipped", if: isClipped)) { canvas }
      ForEach(annotations.indices) { annotations[$0] }
      ForEach(rules.indices) { rule in div(.class("weft-chart-unseen")) { rules[rule] } }
      tooltips
    }
    x
    if let xTitle { div(.class("weft-chart-x-title")) { xTitle } }
  }
}

/// An annotation, in a box that covers its mark.
private struct AnnotationView: View {
  private let annotation: Annotation
  private let x: ClosedRange<Int>
  private let y: ClosedRange<Int>

  /// Fails for a mark that has no annotation, or that is out of sight.
  init?(_ item: PlacedMark, in plot: Plot) {
    guard let annotation = plot.marks[item.offset].annotation,
      !item.end.isNaN || plot.marks[item.offset].kind == .rule
    else { return nil }
    let box = plot.box(of: item)
    let x = plot.isHorizontal ? box.values : box.indexes
    let y = plot.isHorizontal ? box.indexes : box.values
    guard x.overlaps(plot.x.scale.window), y.overlaps(plot.y.scale.window) else { return nil }
    self.annotation = annotation
    self.x = x.clamped(to: plot.x.scale.window)
    self.y = y.clamped(to: plot.y.scale.window)
  }

  var body: some View {
    let box = "--l:\(x.lowerBound);--r:\(x.upperBound);--t:\(y.lowerBound);--b:\(y.upperBound)"
    let alignment = annotation.alignment
    div(
      .class("weft-chart-note"), .attribute("style", box),
      .class("weft-x-\(alignment.horizontal.rawValue) weft-y-\(alignment.vertical.rawValue)"),
      .data("side", annotation.position.rawValue)
    ) {
      div { annotation.content }
    }
  }
}
