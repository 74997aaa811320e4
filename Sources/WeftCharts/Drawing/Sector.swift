import WeftLibC

/// A slice of a pie whose centre is at zero and whose radius is 100.
struct Sector: Equatable {
  private static let radius = 100.0
  /// In a pie of very many slices, neighbours are joined until they have this share of the whole.
  private static let thinnestShare = 1.0 / 200

  /// The running totals that the slice covers.
  let totals: Range<Double>
  let tooltip: Tooltip
  let color: Color
  let opacity: Double?
  let path: String
  /// The width of the line around the path, which rounds its corners.
  let outline: Double
  /// The middle of the slice.
  let center: Point

  /// Returns the slices for the sector marks whose values are positive.
  static func all(in marks: [Mark], palette: Palette, options: ChartOptions) -> [Sector] {
    let slices = marks.compactMap { mark -> (mark: Mark, amount: Double)? in
      guard mark.kind == .sector, case .number(let amount) = mark.y?.value else { return nil }
      return amount > 0 && amount.isFinite ? (mark, amount) : nil
    }
    // Measuring by the largest keeps the sum finite.
    let largest = slices.map(\.amount).max() ?? 1
    let whole = slices.reduce(0) { $0 + $1.amount / largest }
    let formats = options.formats
    var sectors: [Sector] = []
    var total = 0.0
    var turn = 0.0
    var rest = slices[...]
    while let first = rest.popFirst() {
      var amount = first.amount
      var share = amount / largest / whole
      var isJoined = false
      while slices.count > 200, share < thinnestShare, let next = rest.first,
        next.amount / largest / whole < thinnestShare
      {
        rest.removeFirst()
        amount = (amount + next.amount).finite
        share += next.amount / largest / whole
        isJoined = true
      }
      let name =
        first.mark.series.map { formats.name(of: $0.value) } ?? first.mark.y.map(formats.label)
        ?? ""
      let color = palette.paint(of: first.mark).color
      let row = Tooltip.Row(
        name: formats.percentage(share, decimals: 1), color: color,
        text: formats.text(for: .number(amount), in: options.y.marks) ?? formats.text(for: amount))
      let tooltip = Tooltip(
        id: .number((total + amount / 2).finite), position: sectors.count,
        title: isJoined ? formats.localize(.own("Other")) : name, rows: [row])
      sectors.append(
        Sector(
          first.mark, turns: turn...turn + share, totals: total..<(total + amount).finite,
          tooltip: tooltip, color: color))
      total = (total + amount).finite
      turn += share
    }
    return sectors
  }

  private init(
    _ mark: Mark, turns: ClosedRange<Double>, totals: Range<Double>, tooltip: Tooltip, color: Color
  ) {
    self.totals = totals
    self.tooltip = tooltip
    self.color = color
    opacity = mark.style.opacity
    let outer = Self.length(of: mark.size, within: Self.radius) ?? Self.radius
    let inner = Self.length(of: mark.innerRadius, within: outer) ?? 0
    let middle = (turns.lowerBound + turns.upperBound) * .pi
    let half = (turns.upperBound - turns.lowerBound) * .pi
    center = Self.point(angle: middle, radius: inner > 0 ? (inner + outer) / 2 : outer * 0.6)
    guard half < .pi - 1e-4 else {
      outline = 0
      path = Self.circle(radius: outer, sweep: 1) + Self.circle(radius: inner, sweep: 0)
      return
    }

    // A thin slice has no room for all of its inset, nor a thin ring for all of its rounding.
    let room = outer * sin(min(half, .pi / 2)) / 3
    let inset = mark.angularInset.limited(to: 0...room)
    let corner = (mark.style.cornerRadius ?? 0)
      .limited(to: 0...min(room - inset, (outer - inner) / 2))
    outline = 2 * corner
    path = Self.wedge(
      around: middle, half: half, outer: outer - corner, inner: inner > 0 ? inner + corner : 0,
      inset: inset + corner)
  }

  private static func length(of dimension: MarkDimension, within room: Double) -> Double? {
    let length: Double? =
      switch dimension {
      case .automatic: nil
      case .ratio(let ratio): ratio * room
      case .fixed(let pixels): pixels
      case .inset(let pixels): room - pixels
      }
    return length?.limited(to: 0...room)
  }

  /// Returns a slice whose straight sides are moved in by `inset`, so that gaps have one width.
  private static func wedge(
    around middle: Double, half: Double, outer: Double, inner: Double, inset: Double
  ) -> String {
    func arc(radius: Double, isClockwise: Bool) -> String {
      let reach = max(half - asin((inset / radius).limited(to: 0...1)), 0)
      let start = point(angle: isClockwise ? middle - reach : middle + reach, radius: radius)
      let end = point(angle: isClockwise ? middle + reach : middle - reach, radius: radius)
      let flags = "\(reach > .pi / 2 ? 1 : 0) \(isClockwise ? 1 : 0)"
      return "\(start.markup)A\(radius.markup()) \(radius.markup()) 0 \(flags) \(end.markup)"
    }
    let tip = inset == 0 ? 0 : inset / sin(min(half, .pi / 2))
    return
      "M\(arc(radius: outer, isClockwise: true))L\(arc(radius: max(inner, tip), isClockwise: false))z"
  }

  private static func circle(radius: Double, sweep: Int) -> String {
    let size = radius.markup()
    let arc = "A\(size) \(size) 0 1 \(sweep) 0 "
    return radius > 0 ? "M0 -\(size)\(arc)\(size)\(arc)-\(size)z" : ""
  }

  /// Angles run clockwise from the top.
  private static func point(angle: Double, radius: Double) -> Point {
    Point(x: radius * sin(angle), y: -radius * cos(angle))
  }
}

extension Point {
  fileprivate var markup: String { "\(x.markup()) \(y.markup())" }
}
