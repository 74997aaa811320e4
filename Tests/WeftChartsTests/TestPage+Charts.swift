import Foundation
import WeftCharts
import WeftTesting

/// 1 January 2030, 00:00 UTC.
let newYear = Date(timeIntervalSince1970: 1_893_456_000)

extension TestPage {
  var xLabels: [String] { get throws { try texts(".weft-chart-x > span") } }
  var yLabels: [String] { get throws { try texts(".weft-chart-y > span") } }
  var legend: [String] { get throws { try texts(".weft-chart-legend > span") } }

  /// Each tooltip as its title and its rows, separated by commas.
  var tooltips: [String] {
    get throws {
      try findAll(".weft-chart-tip").map {
        try $0.findAll(".weft-chart-tip > *").map(\.text).joined(separator: ", ")
      }
    }
  }

  /// The left, right, bottom and top of each bar, in hundredths of the plot from its bottom left.
  var bars: [[Int]] {
    get throws {
      try findAll("rect").map { rect in
        let box = ["x", "y", "width", "height"].map {
          (Double(rect[$0]?.dropLast() ?? "") ?? .nan) * 1000
        }
        let start = try share(x: box[0], y: box[1] + box[3])
        let end = try share(x: box[0] + box[2], y: box[1])
        return [start[0], end[0], start[1], end[1]]
      }
    }
  }

  /// The points that the straight paths of a kind of mark go through, measured as `bars` are.
  func points(of kind: String) throws -> [[Int]] {
    let window = try window
    return try findAll(.css(".weft-chart-\(kind) path")).flatMap { path in
      let isOutline = path["class"] == "weft-chart-outline"
      let origin: SIMD2<Double> = isOutline ? [window[2], window[0] + window[1]] : .zero
      var point = origin
      let steps = (path["d"] ?? "").matches(of: /([HV])(-?\d+)|(M?)(-?\d+) ?(-?\d+)(?:h\.1)?/)
      return steps.map { step in
        let numbers = [step.2, step.4, step.5].compactMap { $0.flatMap { Double($0) } }
        if let command = step.1 {
          let axis = command == "H" ? 0 : 1
          point[axis] = origin[axis] + numbers[0]
        } else {
          point = (step.3 == "M" ? .zero : point) + [numbers[0], numbers[1]]
        }
        return Self.share(of: point, in: window)
      }
    }
  }

  private var window: [Double] {
    get throws {
      let styles = try findAll(".weft-chart-body, .weft-chart-grid")
        .compactMap { $0["style"] }
      return styles.joined(separator: ";").split(separator: ";").map {
        Double($0.dropFirst(4)) ?? .nan
      }
    }
  }

  private func share(x: Double, y: Double) throws -> [Int] {
    Self.share(of: [x, y], in: try window)
  }

  private static func share(of point: SIMD2<Double>, in window: [Double]) -> [Int] {
    [(point.x - window[2]) / window[3], 1 - (point.y - window[0]) / window[1]]
      .map { Int(($0 * 100).rounded()) }
  }

  private func texts(_ selector: String) throws -> [String] {
    try findAll(.css(selector)).map(\.text)
  }
}
