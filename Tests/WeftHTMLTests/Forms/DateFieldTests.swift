import Foundation
import Testing
import WeftTesting

@Suite struct DateFieldTests {
  func page(
    _ type: HTMLAttribute.ControlType, zone: String = "Europe/Berlin",
    at start: String = "2030-06-01T10:00:00Z"
  ) async throws -> TestPage {
    let zone = try #require(TimeZone(identifier: zone))
    let date = try Date(start, strategy: .iso8601)
    return try await TestPage {
      OneField(value: date) { input(.type(type)).bind($0).environment(\.timeZone, zone) }
    }
  }

  @Test(arguments: [
    (HTMLAttribute.ControlType.date, "2030-06-01", "2030-12-24", "2030-12-24 11:00:00 +0000"),
    (.date, "2030-06-01", " 2030/7/4 ", "2030-07-04 10:00:00 +0000"),
    (.time, "12:00", "9:30", "2030-06-01 07:30:00 +0000"),
    (.month, "2030-06", "2031-02", "2031-02-01 11:00:00 +0000"),
    (.datetimeLocal, "2030-06-01T12:00", "2030-01-01T00:15", "2029-12-31 23:15:00 +0000"),
  ])
  func aFieldChangesOnlyWhatItShows(
    type: HTMLAttribute.ControlType, shown: String, typed: String, expected: String
  ) async throws {
    let page = try await page(type)
    #expect(try page.find("input").value == shown)
    #expect(try await page.enter(typed) == expected)
  }

  @Test(arguments: ["2030-02-30", "275760-01-01", "0000-01-01", "2030-06", "x"])
  func whatIsNoDateIsRefused(text: String) async throws {
    #expect(try await page(.date).enter(text) == "Enter a complete, valid date or time.")
  }

  @Test func aSkippedTimeIsRefused() async throws {
    let page = try await page(.datetimeLocal)
    #expect(try await page.enter("2030-03-31T02:30").hasPrefix("That time does not exist"))
    #expect(try await page.enter("2030-03-31T03:00") == "2030-03-31 01:00:00 +0000")
  }

  @Test func aRepeatedTimeIsItsFirstMomentUnlessItWasTheSecond() async throws {
    let fresh = try await page(.datetimeLocal)
    #expect(try await fresh.enter("2030-10-27T02:30") == "2030-10-27 00:30:00 +0000")
    let second = try await page(.datetimeLocal, at: "2030-10-27T01:30:00Z")
    #expect(try await second.enter("2030-10-27T02:30") == "2030-10-27 01:30:00 +0000")
  }

  @Test func aDayWithNoMidnightStartsWhenItCan() async throws {
    let page = try await page(.date, zone: "America/Sao_Paulo", at: "2018-06-01T03:00:00Z")
    #expect(try await page.enter("2018-11-04") == "2018-11-04 03:00:00 +0000")
  }

  @Test func boundsShowAsAttributesAndAdmitTheirOwnDay() async throws {
    let noon = try Date("2030-06-01T12:00:00Z", strategy: .iso8601)
    let page = try await TestPage { OneField(value: Date?.none) { input().bind($0, in: noon...) } }
    #expect(try page.find("input[type=date]")["min"] == "2030-06-01")
    #expect(try await page.enter("2030-05-31") == "The minimum is Jun 1, 2030.")
    #expect(try await page.enter("2030-06-01") == "Optional(2030-06-01 12:00:00 +0000)")
  }

  @Test func retypingAnOptionalDateKeepsItsTime() async throws {
    let start: Date? = try Date("2030-06-01T12:30:00Z", strategy: .iso8601)
    let page = try await TestPage { OneField(value: start) { input().bind($0) } }
    #expect(try await page.enter("") == "nil")
    #expect(try await page.enter("2030-06-02") == "Optional(2030-06-02 12:30:00 +0000)")
  }
}
