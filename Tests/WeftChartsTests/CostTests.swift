import Foundation
import RandomTrees
import Testing
import WeftCharts

@testable import WeftTesting

/// A chart that gains a point for each click, and keeps the last `window` of them.
private struct LiveChart: View {
  let look: CostTests.Look
  let window: Int
  @State var count: Int

  var body: some View {
    button { "Add" }.on(.click) { count += 1 }
    Chart(max(count - window, 0)..<count, id: \.self) { second in
      let load: Double = 50 + 30 * sin(Double(second) / 9) + 10 * sin(Double(second) * 1.7)
      let x = PlottableValue.value("Time", newYear + Double(second))
      let y = PlottableValue.value("Load", load)
      if look == .lineOnArea { AreaMark(x: x, y: y) }
      if look == .bars {
        BarMark(x: x, y: y)
      } else {
        LineMark(x: x, y: y).interpolationMethod(look == .curve ? .monotone : .linear)
          .foregroundStyle(look == .seeThrough ? Color.teal.opacity(0.5) : .accentColor)
      }
    }
  }
}

@Suite struct CostTests {
  enum Look {
    case line, bars, lineOnArea, curve, seeThrough
  }

  /// In a long run the sliding line goes on until the canvas's origin has moved.
  @Test(arguments: [
    (Look.line, 1000, 1, 100), (.curve, 1000, 60, 40), (.lineOnArea, 1000, 60, 40),
    (.line, 60, 60, isLongRun ? 1300 : 60), (.bars, 60, 60, 40), (.line, 2000, 2000, 16),
    (.seeThrough, 60, 60, 40),
  ])
  func aLivePointCostsUnder200Bytes(look: Look, window: Int, start: Int, added: Int) async throws {
    #expect((50..<200).contains(try await meanBytes(look, window, start: start, added: added)))
  }

  /// The first drops two marks for each point, and the second has to bend at its start too.
  @Test(arguments: [Look.lineOnArea, .curve])
  func droppingAPointAsWellCostsUnder250Bytes(look: Look) async throws {
    #expect((50..<250).contains(try await meanBytes(look, 60, start: 60, added: 40)))
  }

  @Test func aSeeThroughLineFadesAsAWhole() async throws {
    let page = try await TestPage {
      Chart(0..<3, id: \.self) {
        LineMark(x: .value("x", $0), y: .value("y", $0))
          .foregroundStyle(Color(red: 1, green: 0, blue: 0, opacity: 0.5).opacity(0.8)).opacity(0.5)
      }
    }
    let line = try page.find(".weft-chart-line")
    #expect(line["opacity"].flatMap(Double.init) == 0.2)
    #expect(line["style"]?.contains("rgb(255 0 0)") == true)
  }

  private func meanBytes(_ look: Look, _ window: Int, start: Int, added: Int) async throws -> Int {
    let page = try await TestPage { LiveChart(look: look, window: window, count: start) }
    var bytes = 0
    for _ in 0..<added {
      page.link.hold(.frames)
      try await page.click("button")
      bytes += page.link.inFlight[.frames]?.joined().count ?? 0
      try await page.releaseLink()
    }
    let fresh = try await TestPage { LiveChart(look: look, window: window, count: start + added) }
    #expect(page.body.description == fresh.body.description)
    print("Charts: \(bytes / added) bytes for a point of \(look), keeping at most \(window)")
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
