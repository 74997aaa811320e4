/// Gives the numbers of an axis their positions on a canvas, of which the plot shows a window.
///
/// A position is a whole number of units. The unit and the canvas's origin change only when the
/// domain has grown eightfold, or has moved by several times its length. So while a live chart
/// gains points, its marks keep their positions, and only the window's two numbers are sent again.
struct Scale {
  /// The length of the canvas in units. ClientJS/ui/charts.css has this number too.
  static let canvas = 100_000
  /// The window starts before this position, and is at most 16,384 units long.
  private static let lastStart = 80_000.0

  let domain: ClosedRange<Double>
  /// The size of a unit. It is negative for an axis that runs up the page.
  private let unit: Double
  private let origin: Double
  /// The positions that the plot shows.
  private(set) var window = 0...0

  /// The bounds of the domain have to be finite, and far enough apart to tell between.
  init(domain: ClosedRange<Double>, isReversed: Bool) {
    self.domain = domain
    // Halving first keeps the widest domains finite.
    let exponent = Int((domain.upperBound / 2 - domain.lowerBound / 2).exponent) + 1 - 11
    unit = Double(
      sign: isReversed ? .minus : .plus, exponent: exponent.cell(ofWidth: 3) * 3, significand: 1)
    let start = min(domain.lowerBound / unit, domain.upperBound / unit)
    origin = (start / Self.lastStart).rounded(.down) * Self.lastStart
    let ends = [position(domain.lowerBound), position(domain.upperBound)].sorted()
    window = ends[0]...ends[1]
  }

  /// Whether positions fall as numbers rise.
  var isReversed: Bool { unit < 0 }

  /// The length of the window.
  var span: Int { window.count - 1 }

  func position(_ number: Double) -> Int {
    Int((number / unit - origin).limited(to: -4e6...4e6).rounded())
  }

  /// Returns how many units long a distance between two numbers is.
  func length(_ distance: Double) -> Double { abs(distance / unit).limited(to: 0...8e6) }

  /// Returns the narrowest power of two that cuts the window into at most `count` whole cells.
  /// Unlike an exact share of the window, it seldom changes.
  func cellWidth(forAtMost count: Int) -> Int {
    let span = span
    var width = 1
    while width * count < span { width *= 2 }
    return width
  }
}
