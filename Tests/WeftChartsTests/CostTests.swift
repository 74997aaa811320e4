import Foundation
import RandomTrees
import Testing
import WeftCharts

@testable import WeftTesting

/// A chart that gains a point for each click, and keeps the last `window` of them.
private struct LiveChart: View {
  let look: CostTests.Look
  let window: Int
  /// The most seconds by which a point is late.
  let jitter: Double
  @State var count: Int

  var body: some View {
    button { "Add" }.on(.click) { count += 1 }
    Chart(max(count - window, 0)..<count, id: \.self) { second in
      let load: Double = 50 + 30 * sin(Double(second) / 9) + 10 * sin(Double(second) * 1.7)
      let x = PlottableValue.value(
        "Time", newYear + Double(second) + jitter * Double(second * second * 7919 % 1009) / 1008)
      let y = PlottableValue.value("Load", load)
      switch look {
      case .line: LineMark(x: x, y: y)
      case .curve: LineMark(x: x, y: y).interpolationMethod(.monotone)
      case .dashed: LineMark(x: x, y: y).lineStyle(StrokeStyle(dash: [4, 4]))
      case .symbols: LineMark(x: x, y: y).symbol(.circle)
      case .onOrOff: LineMark(x: x, y: .value("Load", Int(load * 100) % 2))
      case .flat: LineMark(x: x, y: .value("Load", 0))
      case .bars: BarMark(x: x, y: y)
      case .dots: PointMark(x: x, y: y)
      case .band: AreaMark(x: x, yStart: .value("Least", load / 2), yEnd: y)
      case .lineOnArea:
        AreaMark(x: x, y: y)
        LineMark(x: x, y: y)
      case .curveOnArea:
        AreaMark(x: x, y: y).interpolationMethod(.monotone)
        LineMark(x: x, y: y).interpolationMethod(.monotone)
      }
    }
  }
}

@Suite struct CostTests {
  enum Look: CaseIterable {
    case line, curve, dashed, symbols, onOrOff, flat, bars, dots, band, lineOnArea, curveOnArea
  }

  @Test(arguments: Look.allCases, [60, 1000])
  func aLivePointCostsUnder200Bytes(look: Look, window: Int) async throws {
    #expect((50..<200).contains(try await meanBytes(look, window, start: 60, added: 40)))
  }

  /// The canvas's origin moves under the second line, and the third is reduced.
  @Test(arguments: [(1000, 1, 100), (60, 290, 40), (2000, 2000, 16)])
  func aPointOfANewOrLongLineCostsUnder200Bytes(window: Int, start: Int, added: Int) async throws {
    #expect((50..<200).contains(try await meanBytes(.line, window, start: start, added: added)))
  }

  /// The second window has too many points for each to have a tooltip.
  @Test(
    arguments: [Look.line, .bars, .curveOnArea],
    [(window: 60, jitter: 0.4), (window: 300, jitter: 0)])
  func anUnevenOrCrowdedPointCostsUnder200Bytes(look: Look, data: (window: Int, jitter: Double))
    async throws
  {
    let mean = try await meanBytes(
      look, data.window, jitter: data.jitter, start: data.window, added: 40)
    #expect((50..<200).contains(mean))
  }

  private func meanBytes(_ look: Look, _ window: Int, jitter: Double = 0, start: Int, added: Int)
    async throws -> Int
  {
    let page = try await TestPage {
      LiveChart(look: look, window: window, jitter: jitter, count: start)
    }
    var bytes = 0
    for _ in 0..<added {
      page.link.hold(.frames)
      try await page.click("button")
      bytes += page.link.inFlight[.frames]?.joined().count ?? 0
      try await page.releaseLink()
    }
    let fresh = try await TestPage {
      LiveChart(look: look, window: window, jitter: jitter, count: start + added)
    }
    #expect(page.body.description == fresh.body.description)
    let point = jitter == 0 ? "a point" : "an uneven point"
    print("Charts: \(bytes / added) bytes for \(point) of \(look), keeping at most \(window)")
    return bytes / added
  }

  @Test func aHundredThousandPointsKeepTheirPeaks() async throws {
    var generator = SeededGenerator(seed: 1)
    var values = (0..<100_000).map { _ in Double.random(in: 40...60, using: &generator) }
    values[31_003] = 100
    values[77_001] = 0
    let page = try await TestPage {
      Chart(values.indices, id: \.self) { LineMark(x: .value("x", $0), y: .value("y", values[$0])) }
    }
    let points = try page.points(of: "line")
    print("Charts: \(page.html.utf8.count) bytes and \(points.count) points for 100,000")
    #expect(points.contains([31, 100]) && points.contains([77, 0]))
    #expect(points.count < 2000)
    #expect(page.html.utf8.count < 80_000)
    #expect(try page.tooltips.contains("31,003, y 100"))
  }

  @Test(arguments: [(-500, 50), (-1, 100)])
  func aFirstPointThatStandsOutKeepsItsTooltip(x: Int, y: Int) async throws {
    let page = try await TestPage {
      Chart([(x, y)] + (0..<500).map { ($0, 50) }, id: \.0) {
        LineMark(x: .value("x", $0.0), y: .value("y", $0.1))
      }
    }
    #expect(try page.tooltips.first == "\(x), y \(y)")
  }

  @Test func manyBarsDotsAndSectorsAreReduced() async throws {
    func height(_ place: Int) -> Int { place == 7001 ? 100 : place * 37 % 50 }
    let bars = try await TestPage {
      Chart(0..<10_000, id: \.self) { BarMark(x: .value("x", $0), y: .value("y", height($0))) }
    }
    #expect(try bars.findAll("rect").count <= 513)
    #expect(try bars.bars.filter { $0[3] == 100 }.map { $0[0] } == [70])

    let dots = try await TestPage {
      Chart(0..<10_000, id: \.self) { PointMark(x: .value("x", $0), y: .value("y", height($0))) }
    }
    #expect(try dots.points(of: "point").count < 5000)
    #expect(try dots.points(of: "point").contains([70, 100]))

    let sectors = try await TestPage {
      Chart(0..<10_000, id: \.self) { SectorMark(angle: .value("y", $0 == 0 ? 9999 : 1)) }
    }
    #expect(try sectors.tooltips.count <= 200)
    #expect(try sectors.tooltips.first == "y, 50% 9,999")
  }
}
