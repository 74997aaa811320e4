import Foundation
import Testing
import WeftCharts
import WeftTesting

private enum Shop: String, Plottable {
  case north, south
}

private struct Sale: Identifiable {
  let id: Int
  let day: String
  let shop: Shop
  let count: Int

  static var all: [Sale] {
    [
      Sale(id: 1, day: "Mon", shop: .north, count: 10),
      Sale(id: 2, day: "Mon", shop: .south, count: 30),
      Sale(id: 3, day: "Tue", shop: .north, count: 20),
      Sale(id: 4, day: "Tue", shop: .south, count: 5),
    ]
  }
}

private struct SalesChart: View {
  var stacking = MarkStackingMethod.standard

  var body: some View {
    Chart(Sale.all) { sale in
      BarMark(
        x: .value("Day", sale.day), y: .value("Sales", sale.count), width: .ratio(0.8),
        stacking: stacking
      )
      .foregroundStyle(by: .value("Shop", sale.shop))
    }
  }
}

@Suite struct ChartTests {
  @Test func itsOwnWordsAndItsLabelsAreTranslated() async throws {
    let unit = #"{"de": {"stringUnit": {"state": "translated", "value": "Umsatz"}}}"#
    let json = #"{"sourceLanguage": "en", "strings": {"Revenue": {"localizations": \#(unit)}}}"#
    let catalog = try StringCatalog(bytes: json.utf8)
    let page = try await TestPage {
      Chart { BarMark(x: .value("Ort", "Leeds"), y: .value("Revenue", 2)) }
        .stringCatalog(catalog).environment(\.locale, Locale(identifier: "de"))
    }
    #expect(try page.find(".weft-chart")["aria-label"] == "Umsatz nach Ort")
  }

  @Test func stacksBarsAndDescribesThem() async throws {
    let page = try await TestPage { SalesChart() }
    #expect(
      try page.bars == [[5, 45, 0, 25], [55, 95, 0, 50], [5, 45, 25, 100], [55, 95, 50, 63]])
    #expect(try page.xLabels == ["Mon", "Tue"])
    #expect(try page.yLabels == ["0", "10", "20", "30", "40"])
    #expect(try page.legend == ["north", "south"])
    #expect(try page.tooltips == ["Mon, north 10, south 30", "Tue, north 20, south 5"])
    #expect(try page.find("[role=figure]")["aria-label"] == "Sales by Day")
    #expect(page.head.contains("/_weft/charts.css") && page.head.contains("/_weft/ui.css"))
  }

  @Test func stacksInOtherWays() async throws {
    let shares = try await TestPage { SalesChart(stacking: .normalized) }
    #expect(try shares.bars.map { $0[3] } == [25, 80, 100, 100])
    #expect(try shares.yLabels.last == "100%")
    #expect(try shares.tooltips[1] == "Tue, north 20, south 5")
    let unstacked = try await TestPage { SalesChart(stacking: .unstacked) }
    #expect(try unstacked.bars.map { $0[2] } == [0, 0, 0, 0])
    let centred = try await TestPage { SalesChart(stacking: .center) }
    #expect(try centred.yLabels == ["-20", "-10", "0", "10", "20"])
  }

  @Test func negativeBarsPileUpBelowZero() async throws {
    let page = try await TestPage {
      Chart([20, -5, -15], id: \.self) { BarMark(x: .value("x", "a"), y: .value("y", $0)) }
    }
    #expect(try page.bars.map { [$0[2], $0[3]] } == [[50, 100], [38, 50], [0, 38]])
  }

  @Test func putsBarsSideBySide() async throws {
    let page = try await TestPage {
      Chart(Sale.all) { sale in
        BarMark(x: .value("Day", sale.day), y: .value("Sales", sale.count))
          .position(by: .value("Shop", sale.shop))
      }
    }
    #expect(
      try page.bars == [[6, 24, 0, 33], [26, 44, 0, 100], [56, 74, 0, 67], [76, 94, 0, 17]])
  }

  @Test func barsLieOnTheirSideWhenYIsACategory() async throws {
    let page = try await TestPage {
      Chart {
        BarMark(x: .value("Hours", 4), y: .value("Task", "Cut"), height: .ratio(0.8))
        BarMark(
          xStart: .value("Hours", 4), xEnd: .value("Hours", 10), y: .value("Task", "Sew"),
          height: .ratio(0.8))
      }
    }
    #expect(try page.bars == [[0, 40, 55, 95], [40, 100, 5, 45]])
    #expect(try page.tooltips == ["Cut, Hours 4", "Sew, Hours 4 – 10"])
  }

  @Test func takesForEachBranchesAndContentOfYourOwn() async throws {
    struct Target: ChartContent {
      var body: some ChartContent {
        RuleMark(y: .value("Target", 3)).lineStyle(StrokeStyle(lineWidth: 1, dash: [4, 2]))
          .annotation { Text("Goal") }
      }
    }
    let page = try await TestPage {
      Chart {
        ForEach(0..<5) { step in
          LineMark(x: .value("Step", step), y: .value("Height", step))
          if step == 2 { PointMark(x: .value("Step", step), y: .value("Height", step)) }
        }
        .foregroundStyle(.red)
        Target()
      }
    }
    #expect(
      Set(try page.points(of: "line")) == [[0, 0], [25, 25], [50, 50], [75, 75], [100, 100]])
    #expect(try page.points(of: "point") == [[50, 50]])
    #expect(try page.points(of: "rule").map { $0[1] } == [75, 75])
    #expect(try page.find(".weft-chart-line")["style"] == "color: var(--weft-red)")
    #expect(try page.find(".weft-chart-rule")["stroke-dasharray"] == "4 2")
    #expect(try page.find(".weft-chart-note").text == "Goal")
    #expect(try page.find(".weft-chart-unseen").text == "Target: 3")
    #expect(try page.tooltips[2] == "2, Height 2")
  }

  @Test func stacksAreas() async throws {
    let page = try await TestPage {
      Chart(0..<4, id: \.self) { item in
        AreaMark(x: .value("x", item % 2), y: .value("y", [1, 2, 1, 2][item]))
          .foregroundStyle(by: .value("Series", item / 2))
      }
    }
    #expect(
      try page.points(of: "area") == [
        [0, 25], [100, 50], [100, 0], [0, 0], [0, 50], [100, 100], [100, 50], [0, 25],
      ])
  }

  @Test(arguments: [(InterpolationMethod.stepStart, 0), (.stepCenter, 50), (.stepEnd, 100)])
  func stepsWhereItIsTold(method: InterpolationMethod, turn: Int) async throws {
    let page = try await TestPage {
      Chart(0..<2, id: \.self) {
        LineMark(x: .value("x", $0), y: .value("y", $0)).interpolationMethod(method)
      }
    }
    #expect(Set(try page.points(of: "line")) == [[0, 0], [turn, 0], [turn, 100], [100, 100]])
  }

  /// A curve stays between its control points, so those must stay between the points that they join.
  @Test func aMonotoneCurveNeverOvershoots() async throws {
    let values = [(0, 0), (1, 90), (2, 100), (3, 100), (7, 3), (8, 0), (9, 60), (20, 61)]
    let page = try await TestPage {
      Chart(values, id: \.0) {
        LineMark(x: .value("x", $0.0), y: .value("y", $0.1)).interpolationMethod(.monotone)
      }
    }
    var heights: [(first: Int, second: Int, end: Int)] = []
    for command in try #require(page.find(".weft-chart-outline")["d"]).matches(of: /([cs])([^cs]+)/)
    {
      var numbers = command.2.matches(of: /-?\d+/).compactMap { Int($0.0) }[...]
      while !numbers.isEmpty {
        // The command `s` mirrors the last control point.
        if command.1 == "s" {
          numbers = [0, heights.last.map { $0.end - $0.second } ?? 0] + numbers
        }
        let step = Array(numbers.prefix(6))
        heights.append((step[1], step[3], step[5]))
        numbers = numbers.dropFirst(6)
      }
    }
    #expect(heights.count == values.count - 1)
    #expect(heights.contains { $0.first != 0 })
    for (first, second, end) in heights {
      #expect([first, second].allSatisfy((min(end, 0)...max(end, 0)).contains))
    }
  }

  @Test func followsTheModifiersAroundIt() async throws {
    let page = try await TestPage {
      SalesChart()
        .chartXScale(domain: ["Tue", "Wed"])
        .chartYScale(domain: 0...20)
        .chartYAxis {
          AxisMarks(format: .currency(code: "EUR"), values: .automatic(desiredCount: 2))
        }
        .chartXAxisLabel("Weekday")
        .chartForegroundStyleScale(["south": .green, "north": .pink])
    }
    #expect(try page.xLabels == ["Tue", "Wed"])
    #expect(try page.yLabels == ["€0.00", "€10.00", "€20.00"])
    #expect(try page.tooltips == ["Tue, north €20.00, south €5.00"])
    #expect(try page.findAll(".weft-chart-clipped").count == 1)
    #expect(try page.find(".weft-chart-x-title").text == "Weekday")
    #expect(try page.legend == ["south", "north"])
    #expect(try page.findAll(".weft-chart-bar").first?["style"] == "color: var(--weft-pink)")

    let bare = try await TestPage {
      SalesChart().chartXAxis(.hidden).chartYAxis(.hidden).chartLegend(.hidden)
    }
    #expect(try bare.xLabels + bare.yLabels + bare.legend == [])
    #expect(try bare.bars.count == 4)
  }

  @Test func drawsSectorsClockwiseFromTheTop() async throws {
    let page = try await TestPage {
      Chart([10, 30, 0, -5, .nan].enumerated().map { ($0, $1 as Double) }, id: \.0) {
        place, amount in
        SectorMark(angle: .value("Amount", amount), innerRadius: .ratio(0.5))
          .foregroundStyle(by: .value("Name", "n\(place)"))
      }
    }
    #expect(try page.tooltips == ["n0, 25% 10", "n1, 75% 30"])
    #expect(
      try page.findAll("path").map { $0["d"] } == [
        "M0 -100A100 100 0 0 1 100 0L50 0A50 50 0 0 0 0 -50z",
        "M100 0A100 100 0 1 1 0 -100L0 -50A50 50 0 1 0 50 0z",
      ])
  }

  @Test func rendersWithNoServer() throws {
    let fragment = try SalesChart().renderFragment()
    #expect(fragment.body.ranges(of: "<rect").count == 4)
    #expect(fragment.head.contains(".weft-chart-tip"))
  }
}
