extension Text {
  /// Where a text that is too long is cut.
  public enum TruncationMode: Sendable {
    /// At its start, at its end or in its middle. A text of several lines is always cut at its end.
    case head, tail, middle

    /// How many characters stay at the end of a text that is cut in its middle.
    private static let keptEnd = 12

    /// Returns the runs to show, and the attributes of the element around them.
    func cutting(_ runs: [TextRun], after lines: Int) -> ([TextRun], [HTMLAttribute]) {
      guard lines == 1, self != .tail, runs.count == 1, let run = runs.first else {
        return (
          runs,
          [
            .class(lines == 1 ? "weft-clamp weft-line" : "weft-clamp"),
            .style("--weft-lines", String(lines)),
          ]
        )
      }
      guard self == .middle else { return (runs, [.class("weft-cut-head")]) }
      let kept = min(Self.keptEnd, run.string.count / 2)
      let halves = [run.string.dropLast(kept), run.string.suffix(kept)].map {
        TextRun(string: String($0), styles: run.styles)
      }
      return (halves, [.class("weft-cut-middle")])
    }
  }
}

extension View {
  /// Cuts the texts in this view off after so many lines, and has its growing fields scroll from there.
  public func lineLimit(_ lines: Int?) -> some View { limitingLines(from: nil, to: lines) }

  /// Like the other `lineLimit`, and a growing field also starts with the lower number of lines.
  public func lineLimit(_ lines: ClosedRange<Int>) -> some View {
    limitingLines(from: lines.lowerBound, to: lines.upperBound)
  }

  /// Has the growing fields in this view start with so many lines.
  public func lineLimit(_ lines: PartialRangeFrom<Int>) -> some View {
    limitingLines(from: lines.lowerBound, to: nil)
  }

  /// Says where a text of one line is cut, if ``lineLimit(_:)-(Int?)`` cuts it.
  public func truncationMode(_ mode: Text.TruncationMode) -> some View {
    environment(\.truncationMode, mode)
  }

  private func limitingLines(from least: Int?, to most: Int?) -> some View {
    environment(
      \.lineBounds, LineBounds(least: least.map { max($0, 1) }, most: most.map { max($0, 1) }))
  }
}

struct LineBounds: Equatable {
  var least: Int?
  var most: Int?
}

extension EnvironmentValues {
  var lineBounds: LineBounds {
    get { self[ofType: LineBounds.self] ?? LineBounds() }
    set { self[ofType: LineBounds.self] = newValue }
  }

  var lineLimit: Int? { lineBounds.most }

  var truncationMode: Text.TruncationMode {
    get { self[ofType: Text.TruncationMode.self] ?? .tail }
    set { self[ofType: Text.TruncationMode.self] = newValue }
  }
}
