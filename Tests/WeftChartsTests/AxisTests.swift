import Foundation
import Testing
import WeftCharts
import WeftTesting

@Suite struct AxisTests {
  private func line(
    _ xs: [some Plottable], _ ys: [Double], locale: String = "en_GB", zone: String = "GMT"
  ) async throws -> TestPage {
    let timeZone = try #require(TimeZone(identifier: zone))
    return try await TestPage {
      Chart(xs.indices, id: \.self) { LineMark(x: .value("x", xs[$0]), y: .value("y", ys[$0])) }
        .environment(\.locale, Locale(identifier: locale))
        .environment(\.timeZone, timeZone)
    }
  }

  @Test(arguments: [
    (0.7, "en", ["0", "0.2", "0.4", "0.6", "0.8"]), (0.7, "de", ["0", "0,2", "0,4", "0,6", "0,8"]),
    (2, "en", ["0", "1", "2"]), (2900, "de", ["0", "1.000", "2.000", "3.000"]),
    (1_900_000, "en", ["0", "500K", "1M", "1.5M", "2M"]), (-30, "en", ["-30", "-20", "-10", "0"]),
    (3e20, "en", ["0", "1E20", "2E20", "3E20"]),
  ])
  func numbersAreRoundAndLocal(value: Double, locale: String, labels: [String]) async throws {
    #expect(try await line([0, 1], [0, value], locale: locale).yLabels == labels)
  }

  @Test func aStrideSetsTheTicksUnlessThereWouldBeTooMany() async throws {
    func page(days: Int, step: Double) async throws -> TestPage {
      try await TestPage {
        Chart([0, 6], id: \.self) {
          LineMark(x: .value("x", newYear + Double($0) * 86_400), y: .value("y", $0))
        }
        .chartXAxis { AxisMarks(values: .stride(by: .day, count: days)) }
        .chartYAxis { AxisMarks(position: .leading, values: .stride(by: step)) }
      }
    }
    let even = try await page(days: 3, step: 1.25)
    #expect(try even.xLabels == ["Jan 1", "Jan 4", "Jan 7"])
    #expect(try even.yLabels == ["0", "1.25", "2.5", "3.75", "5"])
    for step in [0, -1, 1e-9, .nan] {
      #expect(try await page(days: 0, step: step).yLabels == ["0", "2", "4", "6"])
    }
  }

  @Test func yearsHaveNoSeparator() async throws {
    let page = try await line([2020, 2022], [1, 1234.5], locale: "de")
    #expect(try page.xLabels == ["2020", "2021", "2022"])
    #expect(try page.tooltips.last == "2022, y 1.234,5")
  }

  @Test func datesFollowTheTimeZone() async throws {
    let page = try await line([newYear, newYear + 86_400], [1, 2], zone: "Asia/Kolkata")
    #expect(
      try page.xLabels == ["06:00", "09:00", "12:00", "15:00", "18:00", "21:00", "2 Jan", "03:00"])
  }

  @Test func hoursStayRoundWhenTheClocksChange() async throws {
    let start = newYear + 88.5 * 86_400
    let page = try await line([start, start + 40 * 3600], [1, 2], zone: "Europe/Berlin")
    #expect(try page.xLabels == ["18:00", "31 Mar", "06:00", "12:00", "18:00", "1 Apr", "06:00"])
  }

  @Test func longSpansGetYears() async throws {
    let page = try await line([newYear, newYear + 31 * 365 * 86_400], [1, 2])
    #expect(try page.xLabels == ["2030", "2035", "2040", "2045", "2050", "2055", "2060"])
  }

  @Test func aUnitGathersDatesInTheVisitorsZone() async throws {
    let zone = try #require(TimeZone(identifier: "America/New_York"))
    let page = try await TestPage {
      Chart([0.0, 5, 20], id: \.self) { day in
        BarMark(x: .value("Month", newYear + day * 86_400, unit: .month), y: .value("n", 1))
      }
      .environment(\.locale, Locale(identifier: "de"))
      .environment(\.timeZone, zone)
    }
    #expect(try page.xLabels == ["Dez", "Jan"])
    #expect(try page.tooltips == ["Dezember 2029, n 1", "Januar 2030, n 2"])
  }

  @Test(arguments: [[], [Double.nan], [.infinity, -.infinity]])
  func nothingToDrawSaysSo(values: [Double]) async throws {
    #expect(try await line(Array(values.indices), values).text == "No data")
  }

  @Test func onePointIsADotInTheMiddle() async throws {
    #expect(try await line([7], [4]).points(of: "line") == [[50, 100]])
    #expect(try await line([newYear], [0]).points(of: "line") == [[50, 0]])
  }

  @Test func aMissingValueLeavesAGap() async throws {
    let page = try await line([0, 1, 2, 3, 4], [1, 1, .nan, 1, 1])
    #expect(try page.points(of: "line").map { $0[0] } == [0, 25, 75, 100])
    #expect(try page.find(".weft-chart-line path")["d"]?.count { $0 == "m" } == 2)
  }

  @Test func theWidestRangesAreDrawn() async throws {
    let most = Double.greatestFiniteMagnitude
    let page = try await line([-most, 0, most], [most, 0, -most])
    #expect(try page.points(of: "line") == [[0, 100], [50, 50], [100, 0]])
    let ages = try await line([Date.distantPast, .distantFuture], [0, 1])
    #expect(try ages.xLabels.contains("2000"))
  }

  @Test func noMixOfExtremesTrapsOrWritesANumberThatIsNone() throws {
    let most = Double.greatestFiniteMagnitude
    let extremes: [Double] = [
      0, 1, -1, .leastNonzeroMagnitude, 1e-200, 1e18, 1e18 + 256, most, -most, .nan, .infinity,
    ]
    for first in extremes {
      for second in extremes {
        let html = try Group {
          Chart([first, second].indices, id: \.self) { place in
            let value = [first, second][place]
            BarMark(x: .value("x", value), y: .value("y", first), width: .fixed(second))
            AreaMark(x: .value("x", value), y: .value("y", second), stacking: .center)
              .interpolationMethod(.monotone)
            RuleMark(x: .value("x", value)).lineStyle(StrokeStyle(lineWidth: first, dash: [second]))
          }
          Chart([first, second].indices, id: \.self) { place in
            let date = Date(timeIntervalSince1970: [first, second][place])
            PointMark(x: .value("x", date, unit: .day), y: .value("y", second)).symbolSize(first)
            LineMark(x: .value("x", date), y: .value("y", first))
          }
          .chartYScale(domain: [first, second])
          Chart([first, second].indices, id: \.self) { place in
            SectorMark(
              angle: .value("y", [first, second][place]), innerRadius: .ratio(first),
              angularInset: second)
          }
        }
        .renderHTML { _ in
        } diagnose: {
          Issue.record("\($0)")
        }
        #expect(!html.contains("nan") && !html.contains("NaN") && !html.contains("inf"))
      }
    }
  }
}
