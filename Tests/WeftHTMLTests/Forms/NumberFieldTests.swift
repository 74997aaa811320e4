import Foundation
import Testing
import WeftTesting

/// One bound field, and the value as the server has it.
struct OneField<Value, Control: View>: View {
  @State var value: Value
  @ViewBuilder let control: (Binding<Value>) -> Control

  var body: some View {
    control($value)
    output { "\(value)" }
  }
}

extension TestPage {
  /// Types, leaves the field, and returns its message or else the server's value.
  func enter(_ text: String, into query: TestQuery = "input") async throws -> String {
    try await type(text, into: query)
    try await blur()
    return try findAll(".weft-message").first?.text ?? find("output").text
  }

  var messages: [String] {
    get throws { try findAll(".weft-message").map(\.text) }
  }
}

@Suite struct NumberFieldTests {
  static let ambiguousInEnglish =
    "That could be read in two ways. Use “.” for decimals, as in 1234.5."
  static let ambiguousInGerman =
    "That could be read in two ways. Use “,” for decimals, as in 1234,5."

  @Test(arguments: [
    ("en_US", " 1,234.5 ", "1234.5"), ("en_US", "1 234", "1234.0"), ("en_US", "10.", "10.0"),
    ("en_US", ".5", "0.5"), ("en_US", "− 3", "-3.0"), ("en_US", "+4", "4.0"),
    ("en_US", "１２", "12.0"), ("en_IN", "12,34,567", "1234567.0"), ("de_DE", "1.234,5", "1234.5"),
    ("de_DE", "1,234", "1.234"), ("fr_FR", "1\u{202F}234,5", "1234.5"),
    ("de_CH", "1'234.5", "1234.5"), ("ar_EG", "١٢٫٥", "12.5"),
    ("en_US", "1,5", ambiguousInEnglish), ("en_US", "0,123", ambiguousInEnglish),
    ("en_US", "1.234,5", ambiguousInEnglish), ("de_DE", "1.5", ambiguousInGerman),
    ("fr_FR", "1.234", ambiguousInGerman), ("en_US", "12x", "Enter a number."),
    ("en_US", "-", "Enter a number."), ("en_US", "1.2.3", "Enter a number."),
    ("en_US", "nan", "Enter a number."), ("en_US", "1e9", "Enter a number."),
    ("en_US", "1 2", "Enter a number."), ("en_US", "  ", "This is required."),
  ])
  func aNumberFollowsTheLocale(locale: String, text: String, expected: String) async throws {
    let page = try await TestPage {
      $0.locale = Locale(identifier: locale)
    } content: {
      OneField(value: 7.0) { input().bind($0) }
    }
    #expect(try await page.enter(text) == expected)
    #expect(try page.find("input").value == text)
    if try !page.messages.isEmpty { #expect(try page.find("output").text == "7.0") }
  }

  @Test func theServersValueIsWrittenInTheLocale() async throws {
    let page = try await TestPage {
      $0.locale = Locale(identifier: "de_DE")
    } content: {
      OneField(value: 1234.5) { value in
        input(.id("text")).bind(value)
        input(.id("native"), .type(.number)).bind(value)
      }
    }
    #expect(try page.findAll("input").map(\.value) == ["1234,5", "1234.5"])
    #expect(try await page.enter("2.5e3", into: "#native") == "2500.0")
    #expect(try page.findAll("input").map(\.value) == ["2500", "2.5e3"])
  }

  @Test(arguments: [
    ("12", "Optional(12)"), ("12.00", "Optional(12)"), (" ", "nil"),
    ("12.5", "Enter a whole number."), ("0", "The minimum is 1."), ("100", "The maximum is 99."),
    ("99999999999999999999", "The maximum is 99."), ("-99999999999999999999", "The minimum is 1."),
  ])
  func anOptionalIntegerKeepsToItsBounds(text: String, expected: String) async throws {
    let page = try await TestPage { OneField(value: Int?(5)) { input().bind($0, in: 1...99) } }
    #expect(try await page.enter(text) == expected)
  }

  @Test func textThatCameBeforeTheBrowsersLocaleIsReadAgain() async throws {
    let page = try await TestPage { OneField(value: 0.0) { input().bind($0) } }
    #expect(try await page.enter("1,234") == "1234.0")
    try await page.setLocale("de-DE")
    #expect(try page.find("output").text == "1.234")
  }

  @Test func aSliderIsHeldToItsAttributes() async throws {
    let page = try await TestPage {
      OneField(value: 2) { input(.type(.range), .max(4)).bind($0) }
    }
    #expect(try await page.enter("4") == "4")
    #expect(try await page.enter("5") == "The maximum is 4.")
    #expect(try page.find("output").text == "4")
  }

  @Test func aChangeOnTheServerReplacesTextThatDidNotParse() async throws {
    let page = try await TestPage {
      OneField(value: Decimal(1)) { value in
        input().bind(value)
        button { "More" }.on(.click) { value.wrappedValue += 0.25 }.ignoringInvalidFields()
      }
    }
    #expect(try await page.enter("abc") == "Enter a number.")
    try await page.click(button: "More")
    #expect(try page.find("input").value == "1.25")
    #expect(try page.messages == [])
  }

  @Test func whateverIsTypedEitherParsesOrIsRefused() async throws {
    let page = try await TestPage { OneField(value: 1.0) { input().bind($0) } }
    let alphabet = Array("0123456789.,- +e'٣\u{200F}½")
    var seed: UInt64 = 4
    for _ in 0..<300 {
      let text = String(
        (0..<6).map { _ in
          seed = seed &* 6_364_136_223_846_793_005 &+ 1
          return alphabet[Int(seed >> 40) % alphabet.count]
        })
      let before = try page.find("output").text
      _ = try await page.enter(text)
      let after = try page.find("output").text
      #expect(Double(after)?.isFinite == true)
      if try !page.messages.isEmpty { #expect(after == before) }
      if let plain = Double(text), !text.contains("e") { #expect(Double(after) == plain) }
    }
  }
}
