import Foundation
import Testing
import WeftTesting

@Suite struct FormatTests {
  private struct Prices: View {
    var code = "EUR"
    @State var price: Decimal = 1234.5
    @State var share = 0.25

    var body: some View {
      TextField("Price", value: $price, format: .currency(code: code))
      TextField("Share", value: $share, format: .percent)
      output { "\(price) \(share)" }
    }
  }

  private func open(_ code: String = "EUR", in language: String) async throws -> TestPage {
    let page = try await TestPage { Prices(code: code) }
    try await page.setLocale(language)
    return page
  }

  @Test(arguments: [
    ("de", "EUR", "1.234,56 €"), ("de", "EUR", "1234,56"), ("de", "EUR", " eur 1 234,56"),
    ("en", "EUR", "€1,234.56"),
    ("de-CH", "CHF", "CHF 1’234.56"), ("pl", "PLN", "1234,56 zł"), ("en", "CAD", "$1234.56"),
    ("ar-EG", "EUR", "١٬٢٣٤٫٥٦ €"),
  ])
  func moneyIsReadAsPeopleTypeIt(language: String, code: String, typed: String) async throws {
    let page = try await open(code, in: language)
    try await page.type(typed, into: .label("Price"))
    #expect(try page.output == "1234.56 0.25")
  }

  @Test(arguments: ["$5", "5 apples", "1,23,4"]) func otherTextIsRefused(typed: String) async throws
  {
    let page = try await open(in: "en")
    try await page.type(typed, into: .label("Price"))
    try await page.blur()
    #expect(
      try page.output == "1234.5 0.25" && page.find(.label("Price"))["aria-invalid"] == "true")
  }

  @Test func aFieldTakesItsFormatAsItIsLeftUnlessThatWouldHideDigits() async throws {
    let page = try await open(in: "de")
    #expect(try page.find(.label("Price")).value == "1.234,50\u{A0}€")
    try await page.type("7", into: .label("Price"))
    try await page.type("12,5", into: .label("Share"))
    #expect(try page.find(.label("Price")).value == "7,00\u{A0}€")
    try await page.type("0,125", into: .label("Price"))
    try await page.blur()
    #expect(try page.output == "0.125 0.125" && page.find(.label("Price")).value == "0,125")
  }

  @Test func datesFollowTheVisitorAndAStyleKeepsItsOwnLocale() async throws {
    let date = Date(timeIntervalSince1970: 1_893_456_000 - 150)
    let page = try await TestPage {
      ForEach([Text.DateStyle.date, .time, .relative, .offset, .timer], id: \.self) {
        Text(date, style: $0)
      }
      Text(date, format: .dateTime.hour().minute())
      Text(1.5, format: .number.locale(Locale(identifier: "en")))
    }
    try await page.setLocale("de")
    try await page.setTimeZone("Europe/Berlin")
    let texts = try page.texts(".weft-text")
    #expect(
      texts == ["1. Januar 2030", "0:57", "vor 2 Minuten", "+2 Minuten", "2:30", "00:57", "1.5"])
  }
}
