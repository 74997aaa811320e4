import Foundation
import Testing

@testable import WeftHTML
@testable import WeftTesting

@Suite struct LanguageTests {
  private static func unit(_ text: String) -> String {
    #"{"stringUnit": {"state": "translated", "value": "\#(text)"}}"#
  }

  private static func plural(_ forms: String...) -> String {
    #"{"variations": {"plural": {\#(forms.map { #""\#($0)": \#(unit("%lld \($0)"))"# }.joined(separator: ", "))}}}"#
  }

  private static func file(_ strings: String) -> String {
    "{\n\"sourceLanguage\": \"en\",\n\"strings\": {\(strings)}\n}\n"
  }

  private static let source = file(
    """
    "Colour": {"localizations": {"de": \(unit("Farbe")), "pt-BR": \(unit("Cor")), "zh-Hant": \(unit("顏色")), "ar": \(unit("لون"))}},
    "Street": {"localizations": {"de": \(unit("Straße")), "de-CH": \(unit("Strasse")), "fr": {"stringUnit": {"state": "new", "value": ""}}}},
    "%@ owes %@ 100%%": {"localizations": {"de": \(unit("<b>%2$@</b> bekommt 100%% von %1$@"))}},
    "%lld files": {"localizations": {
      "en": \(plural("one", "other")), "fr": \(plural("one", "many", "other")), "ru": \(plural("one", "few", "many", "other")),
      "pl": \(plural("one", "few", "many", "other")), "ar": \(plural("zero", "one", "two", "few", "many", "other"))}},
    "%@ has %lld cats": {"localizations": {"de": {
      "stringUnit": {"state": "translated", "value": "%#@cats@ hat %1$@"},
      "substitutions": {"cats": {"argNum": 2, "formatSpecifier": "lld", "variations": {"plural": {"one": \(unit("Eine Katze")), "other": \(unit("%arg Katzen"))}}}}}}}
    """)

  private func text(_ key: LocalizedStringKey, in locale: String, from source: String = source)
    throws -> String
  {
    var environment = EnvironmentValues()
    environment.stringCatalog = try StringCatalog(bytes: source.utf8)
    environment.locale = Locale(identifier: locale)
    return environment.localize(key)
  }

  @Test(arguments: [
    ("en", "other one other other other other other other other"),
    ("fr", "one one other other other other other other many"),
    ("ru", "many one few many many one few many many"),
    ("pl", "many one few many many many few many many"),
    ("ar", "zero one two few many many many other other"),
  ])
  func plurals(language: String, forms: String) throws {
    let found = try [0, 1, 2, 5, 11, 21, 22, 100, 1_000_000].map {
      try text("\($0) files", in: language).split(separator: " ").last ?? ""
    }
    #expect(found.joined(separator: " ") == forms)
  }

  @Test func decimalsHavePluralsOfTheirOwn() {
    #expect(["1.0", "1.5"].map { PluralRules.category(of: $0, in: "en") } == ["other", "other"])
    #expect(["1.5", "2.5"].map { PluralRules.category(of: $0, in: "fr") } == ["one", "other"])
  }

  @Test func argumentsAreReorderedAndSubstituted() throws {
    #expect(try text("\("Ada") owes \("Bo") 100%", in: "de") == "<b>Bo</b> bekommt 100% von Ada")
    #expect(try text("\("Ada") has \(1) cats", in: "de") == "Eine Katze hat Ada")
    #expect(try text("\("Ada") has \(1200) cats", in: "de") == "1.200 Katzen hat Ada")
    #expect(try text("\("Ada") has \(1200) cats", in: "en") == "Ada has 1200 cats")
  }

  @Test(arguments: [
    ("de_CH", "Farbe Strasse"), ("de_AT", "Farbe Straße"), ("pt_PT", "Cor Street"),
    ("zh_TW", "顏色 Street"), ("zh_CN", "Colour Street"), ("fr", "Colour Street"),
  ])
  func regionsFallBack(locale: String, expected: String) throws {
    #expect(try text("Colour", in: locale) + " " + text("Street", in: locale) == expected)
  }

  @Test func aCatalogAsAnEditorSavesItReadsLikeACleanOne() throws {
    let variants = [
      "\u{FEFF}" + Self.source, Self.source.replacing("\n", with: "\r\n"),
      Self.source.replacing("}\n}\n", with: ",}\n}\n\n"),
      Self.source.replacing("de-CH", with: "DE_ch"),
    ]
    for variant in variants { #expect(try text("Street", in: "de_CH", from: variant) == "Strasse") }
  }

  @Test(arguments: [
    (
      #""%lld a": {"localizations": {"de": \#(plural("one"))}}"#,
      #"key "%lld a": de lacks the plural form “other”"#
    ),
    (#""%lld a": {"localizations": {"de": \#(plural("single", "other"))}}"#, "“single”"),
    (
      #""%@ a": {"localizations": {"de": \#(unit("%2$@"))}}"#,
      "de uses value 2, and the key has only 1"
    ),
    (#""%lld a": {"localizations": {"de": \#(unit("%#@n@"))}}"#, "substitution “n”"),
    (#""a": {"localizations": {"de": {"stringUnit": {}}}}"#, #"key "a": “value” is missing"#),
    (#""a": "#, "not JSON"),
  ])
  func aBrokenCatalogNamesTheKeyAndTheCause(strings: String, message: String) {
    let problem = #expect(throws: StringCatalog.Problem.self) {
      try StringCatalog(bytes: Self.file(strings).utf8)
    }
    #expect(problem?.description.contains(message) == true, "\(String(describing: problem))")
  }

  @Test(arguments: [
    (#""b" {},"#, "near line 4"), ("<<<<<<< HEAD", "near line 5"), (#""b: {},"#, "near line 4"),
    (#""b": {}"#, "near line 5"), (#""b": {"c": {"#, "at its end"),
  ])
  func aCatalogThatIsNotJSONNamesTheLine(fourthLine: String, place: String) {
    let lines = [
      #"{"sourceLanguage": "en","#, #""strings": {"#, #""a \" {,": {},"#, fourthLine, #""z": {}}}"#,
    ]
    let problem = #expect(throws: StringCatalog.Problem.self) {
      try StringCatalog(bytes: lines.joined(separator: "\r\n").utf8)
    }
    #expect(problem?.description.contains("not JSON, \(place)") == true, "\(problem as Any)")
  }

  private struct Shop: App {
    func startUp(_ environment: inout AppEnvironment) throws {
      environment.stringCatalog = try StringCatalog(bytes: LanguageTests.source.utf8)
    }

    var routes: some Routes {
      Page("/") { Till() }
      Page("/root") {
        Till().navigationTitle("Colour")
        Text("Colour").accessibilityLabel("Colour").attributes(.id("root"))
      }
    }
  }

  private struct Till: View {
    @State var name = "x"
    @Environment(\.setLanguage) var setLanguage

    var body: some View {
      TextField("Colour", text: $name.validated(.required))
      Text("\(Text("Ada").bold()) owes \(1234.5, format: .currency(code: "EUR")) 100%").attributes(
        .id("debt"))
      Text(verbatim: "Colour").attributes(.id("verbatim"))
      Button("Arabic") { setLanguage("ar") }
    }
  }

  @Test func firstPaintHasTheBestLanguageThatTheAppHasAndAChoiceIsKept() async throws {
    let headers: HTTPHeaders = ["Accept-Language": "sv, en;q=0.2, DE-de ; q=0.8"]
    let page = try await TestPage(Shop(), at: "/", headers: headers)
    let response = try await page.server.respond(to: Request(target: "/", headers: headers))
    let paint = String(decoding: response.body, as: UTF8.self)
    #expect(paint.contains(#"<html lang="de">"#) && paint.contains("Farbe"))
    #expect(paint.contains("Verbindung"))
    #expect(response.headers.list("Vary").contains { $0.lowercased() == "accept-language" })
    #expect(try page.find("#debt").text == "<b>1.234,50 €</b> bekommt 100% von Ada")
    #expect(try page.find("#debt [style]").text == "Ada" && page.find("#verbatim").text == "Colour")
    try await page.type("", into: .label("Farbe"))
    try await page.click(button: "Arabic")
    #expect(try page.find(.role("alert")).text == "هذا الحقل مطلوب.")
    try await page.reload()
    #expect(page.text.contains("لون"))
  }

  @Test func whatAPageWritesItselfFollowsTheLanguage() async throws {
    let page = try await TestPage(Shop(), at: "/root", headers: ["Accept-Language": "de"])
    try await page.type("rot", into: "input")
    try await page.click(button: "Arabic")
    let text = try page.find("#root")
    #expect([page.title, text.text, text["aria-label"]] == ["لون", "لون", "لون"])
    #expect(try page.find("input").value == "rot")
  }

  @Test func aVisitReplaysInItsLanguage() async throws {
    let page = try await TestPage(Shop(), at: "/", headers: ["Accept-Language": "de"])
    try await page.type("rot", into: .label("Farbe"))
    let file = URL.temporaryDirectory.appending(path: "\(UUID()).jsonl")
    try Data(page.log.bytes).write(to: file)
    defer { try? FileManager.default.removeItem(at: file) }
    let replayed = try await TestPage.replay(file.path(), in: Shop())
    #expect(try replayed.find(.label("Farbe"))["value"] == "rot")
  }

  @Test func withNoCatalogATextIsAsItIsWritten() throws {
    let html = try Text("\(12345) \(0.5) \([1]) 100% \(2.0, specifier: "%.2f") Cancel").renderHTML {
      $0.locale = Locale(identifier: "de")
    }
    #expect(html.contains(">12345 0.5 [1] 100% 2.00 Cancel<"))
  }

  @Test func weftsOwnTranslationsKeepTheirValues() {
    for key in OwnTranslations.keys {
      for language in ["de", "fr", "es", "pt", "ar", "zh-Hans"] {
        #expect(
          OwnTranslations.translation(of: key, into: language)?.plainText.ranges(of: "%@").count
            == key.ranges(of: "%@").count, "\(key)")
      }
    }
  }
}
