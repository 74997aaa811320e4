import Testing
import WeftCharts
import WeftTesting

@Suite struct StyleTests {
  private let fade = LinearGradient(
    colors: [.red.opacity(0), .red], startPoint: .top, endPoint: .bottom)

  @Test func aGradientPaintsAreasAndLinesAndGivesDotsAColour() async throws {
    let page = try await TestPage {
      Chart(0..<2, id: \.self) {
        AreaMark(x: .value("x", $0), y: .value("y", $0)).foregroundStyle(fade)
        LineMark(x: .value("x", $0), y: .value("y", $0)).foregroundStyle(fade)
        PointMark(x: .value("x", $0), y: .value("y", $0)).foregroundStyle(fade)
      }
    }
    let gradients = try page.findAll("[x1]")
    #expect(["x1", "y1", "x2", "y2"].map { gradients[0][$0] } == ["0.5", "0", "0.5", "1"])
    let stops = try gradients[0].findAll("stop")
    #expect(stops.allSatisfy { $0["style"] == "stop-color: var(--weft-red)" })
    #expect(stops.map { [$0["offset"], $0["stop-opacity"]] } == [["0", "0"], ["1", nil]])
    let ids = gradients.compactMap { $0["id"] }
    try #require(Set(ids).count == 2)
    #expect(
      try page.find(".weft-chart-area")["style"] == "color: var(--weft-red); fill: url(#\(ids[0]))")
    #expect(try page.find(".weft-chart-line path")["style"] == "stroke: url(#\(ids[1]))")
    #expect(try page.find(".weft-chart-point")["style"] == "color: var(--weft-red)")
  }

  @Test(arguments: [9, 500])
  func aGradientSpansWhatShows(peak: Int) async throws {
    let page = try await TestPage {
      Chart([3, peak], id: \.self) {
        AreaMark(x: .value("x", $0), y: .value("y", $0)).foregroundStyle(fade)
        BarMark(x: .value("x", $0), y: .value("y", $0)).foregroundStyle(.blue.gradient)
      }
      .chartYScale(domain: 0...10)
    }
    let spansPlot = try page.findAll("[x1]").map { $0["gradientUnits"] == "userSpaceOnUse" }
    #expect(spansPlot == [peak > 10, false])
    #expect(try page.bars.map { $0[3] } == [30, peak > 10 ? 106 : 90])
  }

  @Test func theClosestStyleCounts() async throws {
    let bar = BarMark(x: .value("x", "a"), y: .value("y", 1))
    let page = try await TestPage {
      Chart {
        bar
        bar.foregroundStyle(.green)
        bar.foregroundStyle(by: .value("Shop", "North"))
      }
      .foregroundStyle(.red)
      .chartForegroundStyleScale(["North": .blue])
    }
    #expect(
      try page.findAll(".weft-chart-bar").map { $0["style"] }
        == ["red", "green", "blue"].map { "color: var(--weft-\($0))" })
    #expect(try page.find(".weft-chart")["style"] == nil)
  }

  @Test func aSeriesTakesAGradient() async throws {
    let page = try await TestPage {
      Chart {
        BarMark(x: .value("x", "a"), y: .value("y", 1)).foregroundStyle(by: .value("Shop", "North"))
      }
      .chartForegroundStyleScale(["North": fade.opacity(0.5)])
    }
    let color = Color.red.opacity(0.5).css
    #expect(try page.findAll("stop").last?["style"] == "stop-color: \(color)")
    #expect(try page.find(".weft-chart-legend > span")["style"] == "--c: \(color)")
  }

  @Test func aLineWithSymbolsHasADotOnEachPoint() async throws {
    let page = try await TestPage {
      Chart(0..<3, id: \.self) { LineMark(x: .value("x", $0), y: .value("y", $0)).symbol(.circle) }
    }
    let points = [[0, 0], [50, 50], [100, 100]]
    #expect(try page.points(of: "line") == points + points)
  }

  @Test(arguments: [InterpolationMethod.monotone, .catmullRom])
  func aCurveNeverTurnsBack(method: InterpolationMethod) async throws {
    let page = try await TestPage {
      Chart([0, 1, 2, 40, 41, 80], id: \.self) {
        LineMark(x: .value("x", $0), y: .value("y", $0 * 37 % 11)).interpolationMethod(method)
      }
    }
    let path = try #require(page.find(".weft-chart-outline")["d"])
    let steps = try #require(path.wholeMatch(of: /m[^s]+s([-\d ]+)/)).1
    let numbers = steps.matches(of: /-?\d+/).compactMap { Int($0.0) }
    try #require(numbers.count == 5 * 4)
    // Each step has a control point and an end, and mirrors the control point before it.
    var mirrored = 0
    for step in stride(from: 0, to: numbers.count, by: 4) {
      #expect(mirrored >= 0 && mirrored <= numbers[step] && numbers[step] <= numbers[step + 2])
      mirrored = numbers[step + 2] - numbers[step]
    }
  }

  @Test func anAreaLetsItsAxisStartAboveZero() async throws {
    let page = try await TestPage {
      Chart([103, 109], id: \.self) { AreaMark(x: .value("x", $0), y: .value("y", $0)) }
        .chartYScale(domain: .automatic(includesZero: false))
    }
    #expect(try page.yLabels == ["102", "104", "106", "108", "110"])
    #expect(try page.findAll(".weft-chart-clipped").count == 1)
  }
}
