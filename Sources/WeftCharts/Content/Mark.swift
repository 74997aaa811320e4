/// One mark of any kind, with all that its modifiers have set.
struct Mark {
  enum Kind {
    case bar, line, area, point, rule, sector
  }

  let kind: Kind
  /// A sector has its angle in `y`.
  var x: Coordinate?
  var y: Coordinate?
  var xEnd: Coordinate?
  var yEnd: Coordinate?
  var stacking = MarkStackingMethod.unstacked
  /// How thick a bar is, or the outer radius of a sector.
  var size = MarkDimension.automatic
  var innerRadius = MarkDimension.automatic
  var angularInset = 0.0
  /// The value that chooses the mark's colour, and names it in the legend.
  var series: Coordinate?
  /// The value that tells apart lines or areas of one colour.
  var line: PlotValue?
  /// The value that chooses a bar's place beside the others of its category.
  var lane: PlotValue?
  var style = MarkStyle()
  var annotation: Annotation?

  /// Returns where the mark ends on the value axis, if it is given by two values.
  func valueEnd(isHorizontal: Bool) -> Coordinate? { isHorizontal ? xEnd : yEnd }
}

/// How a mark looks. Whatever is nil is left to the chart.
struct MarkStyle: Hashable {
  var paint: Paint?
  var opacity: Double?
  var stroke: StrokeStyle?
  var interpolation: InterpolationMethod?
  var cornerRadius: Double?
  var symbolArea: Double?
  /// Whether a line has a dot at each point.
  var hasSymbols = false
}

/// A view that is shown beside a mark.
final class Annotation {
  let position: AnnotationPosition
  let alignment: Alignment
  let content: AnyView

  init(position: AnnotationPosition, alignment: Alignment, content: AnyView) {
    self.position = position
    self.alignment = alignment
    self.content = content
  }
}
