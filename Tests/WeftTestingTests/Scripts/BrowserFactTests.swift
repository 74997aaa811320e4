import Foundation
import Testing
import WeftTesting

@testable import TestSupport

private struct Reader<Value>: View {
  @Environment<Value> var value: Value
  let describe: (Value) -> String

  init(_ keyPath: KeyPath<EnvironmentValues, Value>, describe: @escaping (Value) -> String) {
    _value = Environment(keyPath)
    self.describe = describe
  }

  var body: some View { p { describe(value) + ";" } }
}

private struct Facts: View {
  var body: some View {
    Reader(\.viewportSize) { $0.map { "\(Int($0.width))x\(Int($0.height))" } ?? "unknown" }
    Reader(\.colorScheme, describe: \.rawValue)
    Reader(\.locale, describe: \.identifier)
    Reader(\.timeZone, describe: \.identifier)
  }
}

private struct Box: View {
  @State var width = 0.0

  var body: some View { div(.id("box")) { "\(width)" }.onResize { width = $0.width } }
}

private struct Region: View {
  var body: some View {
    Reader(\.locale, describe: \.identifier)
    Reader(\.timeZone, describe: \.identifier)
  }
}

extension TestPage {
  fileprivate var eventCount: Int {
    get throws {
      try log.entries.count { if case .event = $0.kind { true } else { false } }
    }
  }
}

@Suite(.hidesExpectedFailures) struct BrowserFactTests {
  @Test func defaultsStandUntilTheBrowserAnswers() async throws {
    let page = try await TestPage { Facts() }
    #expect(page.text == "unknown; light; en; GMT;")
    try await page.resize(to: Size(width: 390, height: 844))
    try await page.setColorScheme(.dark)
    try await page.setLocale("de-CH")
    try await page.setTimeZone("Asia/Calcutta")
    #expect(page.text == "390x844; dark; de_CH; Asia/Calcutta;")
    try await page.resize(to: Size(width: 844, height: 390))
    #expect(page.text.hasPrefix("844x390;"))
  }

  @Test func aStaticRenderHasTheDefaults() throws {
    #expect(try Region().renderHTML() == "<p>en;</p><p>GMT;</p>")
  }

  @Test func aChangeRendersOnlyItsReaders() async throws {
    var renders: [String] = []
    let page = try await TestPage {
      Reader(\.viewportSize) { _ in
        renders.append("size")
        return ""
      }
      Reader(\.colorScheme) { _ in
        renders.append("scheme")
        return ""
      }
    }
    renders = []
    try await page.setColorScheme(.dark)
    try await page.setColorScheme(.dark)
    #expect(renders == ["scheme"])
  }

  @Test func whatNoViewReadsIsNotSent() async throws {
    let page = try await TestPage { Reader(\.colorScheme, describe: \.rawValue) }
    try await page.resize(to: Size(width: 1, height: 1))
    try await page.setLocale("fr")
    #expect(try page.eventCount == 0)
  }

  @Test func reportsStopWithTheirLastReaderAndResumeWithTheNext() async throws {
    struct Toggled: View {
      @State var isShown = true

      var body: some View {
        button { "Toggle" }.on(.click) { isShown.toggle() }
        if isShown { Reader(\.viewportSize) { "\($0?.width ?? 0)" } }
      }
    }
    let page = try await TestPage { Toggled() }
    try await page.click(button: "Toggle")
    for width in 1...5 { try await page.resize(to: Size(width: Double(width), height: 1)) }
    // The click, and the answer to the question that was still open.
    #expect(try page.eventCount == 2)
    try await page.click(button: "Toggle")
    #expect(try page.find("p").text == "5.0;")
  }

  @Test func aValueThatOnlyAHandlerUsesIsThereInTime() async throws {
    struct Export: View {
      @Environment(\.timeZone) var zone
      @State var used = ""

      var body: some View {
        button { "Export" }.on(.click) { used = zone.identifier }
        p { used }
      }
    }
    let page = try await TestPage { Export() }
    try await page.setTimeZone("Europe/Paris")
    try await page.setTimeZone("Asia/Tokyo")
    try await page.click(button: "Export")
    #expect(try page.find("p").text == "Asia/Tokyo")
  }

  @Test func whatTheAppSetsIsNotAskedFor() async throws {
    let tokyo = try #require(TimeZone(identifier: "Asia/Tokyo"))
    let page = try await TestPage {
      $0.locale = Locale(identifier: "fr_FR")
    } content: {
      Region().environment(\.timeZone, tokyo)
    }
    #expect(page.patches.isEmpty)
    try await page.setLocale("de")
    try await page.setTimeZone("Europe/Berlin")
    #expect(page.text == "fr_FR; Asia/Tokyo;")
    #expect(try !String(decoding: page.log.bytes, as: UTF8.self).contains("facts"))
  }

  @Test func aContainerReportsItsSize() async throws {
    let page = try await TestPage {
      Box()
      p { "Plain" }
    }
    try await page.resize("#box", to: Size(width: 320.5, height: 10))
    #expect(try page.find("#box").text == "320.5")
    let message = await failure {
      try await page.resize("p", to: Size(width: 1, height: 1))
    }
    #expect(message.contains("has no `onResize`"))
  }

  @Test func reportsReplay() async throws {
    let page = try await TestPage {
      Facts()
      Box()
    }
    try await page.resize(to: Size(width: 800, height: 600))
    try await page.setTimeZone("America/Lima")
    try await page.resize("#box", to: Size(width: 70, height: 7))
    try await page.resize(to: Size(width: 400, height: 600))
    let folder = ScratchFolder()
    let replayed = try await TestPage.replay(folder.save(page.log.bytes)) {
      Facts()
      Box()
    }
    #expect(replayed.text == "400x600; light; en; America/Lima; 70.0")
    #expect(try replayed.eventCount == 4)
    try await replayed.setColorScheme(.dark)
    #expect(replayed.text.contains("dark"))
  }

  @Test func sizesAreFiniteAndBounded() {
    #expect(Size.read(report: "-5 1e300") == Size(width: 0, height: 1_000_000))
    #expect(Size.read(report: "1e-300 2.256") == Size(width: 0, height: 2.26))
    for report in ["nan 1", "1 inf", "1", "", "1 2 3", "a b"] {
      #expect(Size.read(report: report) == nil)
    }
  }

  @Test(arguments: [
    ("en-US", "en_US"), ("PT-br", "pt_BR"), ("zh-TW", "zh_TW"), ("sr-Latn-RS", "sr_Latn_RS"),
    ("es-419", "es_419"), ("de-DE-u-nu-arab", "de_DE"), ("de-QQ", "de"), ("en-US@posix", "en"),
    ("qqq", nil), ("", nil), ("-", nil), ("en\0x", nil),
  ])
  func aTagChoosesAKnownLocale(tag: String, identifier: String?) {
    #expect(Locale.read(report: tag)?.identifier == identifier)
  }

  @Test func aZoneIsADatabaseNameOrElseAnOffset() {
    for name in ["Asia/Calcutta", "Asia/Kolkata", "Europe/Kiev", "Asia/Saigon", "Etc/GMT+5"] {
      #expect(TimeZone.read(report: "\(name) 0")?.identifier == name)
    }
    let others = [
      "Mars/Base", "asia/calcutta", "Asia//Calcutta", "/Asia/Calcutta", "Asia/Calcutta\0x",
      "Asia/Calcutta/", "GMT+1:23", "gmt+0123", "UTC+1x", "../zoneinfo/CET", "+05:30", "",
    ]
    for name in others {
      #expect(TimeZone.read(report: "\(name) 330") == TimeZone(secondsFromGMT: 19_800), "\(name)")
    }
    #expect(TimeZone.read(report: "UTC 0")?.secondsFromGMT() == 0)
    for report in ["x 7", "x 9223372036854775807", "x -9223372036854775808", "x", ""] {
      #expect(TimeZone.read(report: report) == nil)
    }
  }
}
