import Testing
import WeftTesting

/// Views in a session, which gets events that no browser would send.
private final class Stage {
  private(set) var heard: [[String]] = []
  private var tab: RawTab?

  func show(@ViewBuilder _ content: () -> some View) throws {
    tab = try RawTab(content())
  }

  /// The element with an id, and listeners that note what they get.
  func probing<Content>(_ element: HTMLElement<Content>, id: String = "it") -> HTMLElement<Content>
  {
    ["click", "input", "change", "submit", "keydown", "blur", "picked"]
      .reduce(element.attributes([.id(id)])) { element, name in
        element.listening(for: Trigger(name: name)) { [self] values in
          heard.append(values)
          return nil
        }
      }
  }

  /// What the handler got, or nil if it did not run.
  @discardableResult
  func send(_ event: String, _ values: String..., to name: String = "it") throws -> [String]? {
    let tab = try #require(tab)
    let node = try #require(tab.session.tree.placedNodes.first { $0.attribute("id") == name })
    let message = ClientMessage.Event(
      number: tab.session.position.event + 1, acknowledgedFrame: 1, node: node.id, name: event,
      values: values)
    heard = []
    tab.send(String(decoding: message.bytes, as: UTF8.self))
    #expect(tab.violation == nil)
    return heard.first
  }
}

/// Content that can set a flag, and sees it.
private struct Flagged<Content: View>: View {
  @ViewBuilder let content: (Binding<Bool>) -> Content
  @State var flag = false

  var body: some View { content($flag) }
}

private struct Boxed<Content: View>: View {
  @ViewBuilder let content: Content

  var body: some View { div { ForEach(0..<1) { _ in content } } }
}

@Suite struct EventGateTests {
  private let stage = Stage()

  @Test func whatABrowserWouldNotFireIsRefused() throws {
    try stage.show {
      stage.probing(button(.disabled()) { stage.probing(span(), id: "label") }, id: "button")
      stage.probing(input(.attribute("DISABLED")), id: "spelled")
      stage.probing(element("my-picker", .disabled()), id: "component")
      fieldset(.disabled()) {
        legend { stage.probing(input(), id: "legend") }
        legend { stage.probing(input(), id: "second") }
        Boxed { stage.probing(textarea(), id: "fenced") }
        stage.probing(a(.href("/")), id: "link")
        Portal { stage.probing(input(), id: "portal") }
      }
      div(.inert()) { Boxed { stage.probing(p(), id: "inert") } }
      stage.probing(div(.disabled()), id: "div")
      Boxed {
        stage.probing(input(), id: "raw")
        stage.probing(p(), id: "paragraph")
      }.disabled(true)
    }
    let refused = [
      "button", "label", "spelled", "component", "second", "fenced", "inert", "raw", "paragraph",
    ]
    for name in refused + ["legend", "link", "portal", "div"] {
      for event in ["click", "input", "keydown"] {
        let isRefused = try stage.send(event, "x", to: name) == nil
        #expect(isRefused == refused.contains(name), "\(event) on \(name)")
      }
      #expect(try stage.send("blur", to: name) == [], "\(name)")
    }
    #expect(try stage.send("picked", to: "component") == nil)
    #expect(try stage.send("picked", to: "inert") == [])
  }

  @Test func aReadOnlyFieldTakesKeysButNoEdits() throws {
    try stage.show {
      stage.probing(input(.readonly()))
      stage.probing(input(.type(.checkbox), .readonly()), id: "box")
    }
    #expect(try stage.send("input", "x") == nil)
    #expect(try stage.send("keydown") == [])
    #expect(try stage.send("input", "on", to: "box") == ["on"])
  }

  @Test func disablingRendersOnceAndReachesThroughAViewThatIsSkipped() async throws {
    struct Inner: View, Equatable {
      var body: some View { input(.id("inner")).disabled(false) }
    }
    struct Outer: View {
      let renders: Shared<Int>
      @State var isOff = false

      var body: some View {
        let _ = renders.update { $0 += 1 }
        button { "Switch" }.on(.click) { isOff.toggle() }
        Group {
          input(.id("own"))
          input(.id("static")).static()
          Inner()
        }
        .disabled(isOff)
      }
    }
    let renders = Shared(0)
    let page = try await TestPage { Outer(renders: renders) }
    for disabledCount in [3, 0] {
      try await page.click("button")
      #expect(try page.findAll(":disabled").count == disabledCount)
    }
    #expect(renders.value == 3)
  }

  @Test func disablingAViewFollowsItsStateIntoChildViews() async throws {
    let page = try await TestPage {
      Flagged { isLocked in
        input(.id("lock")).bind(isLocked)
        Boxed { button { "Go" } }.disabled(isLocked.wrappedValue)
      }
    }
    try await page.check("#lock")
    #expect(try page.findAll("[disabled]").map(\.text) == ["Go"])
    try await page.check("#lock", false)
    #expect(try page.findAll("[disabled]").isEmpty)
  }

  @Test func aSelectTakesOnlyItsOwnOptions() throws {
    @ViewBuilder var options: some View {
      option { " Red \n one " }
      ForEach(["b"], id: \.self) { option(.value($0)) }
      option(.value("sold"), .disabled())
      optgroup(.disabled()) { option(.value("grouped")) }
    }
    try stage.show {
      stage.probing(select { options })
      stage.probing(
        select(.multiple()) {
          options
          option(.value("kept"), .disabled(), .selected())
        }, id: "list")
    }
    #expect(try stage.send("change", "Red one") == ["Red one"])
    #expect(try stage.send("input", "b") == ["b"])
    for value in ["sold", "grouped", "other", ""] { #expect(try stage.send("input", value) == nil) }
    #expect(try stage.send("change") == nil)
    #expect(try stage.send("change", "b", "other") == nil)
    #expect(try stage.send("change", "b", "b", "sold", "other", to: "list") == ["b", "kept"])
  }

  @Test func aGroupTakesOnlyTheValuesOfItsBoxes() throws {
    try stage.show {
      stage.probing(
        fieldset {
          stage.probing(input(.type(.radio), .value("a")), id: "a")
          Boxed { input(.type(.radio), .value("b")) }
          input(.type(.radio), .value("c"), .disabled())
        })
      stage.probing(div { UnsafeHTML("<input>") }, id: "raw")
    }
    #expect(try stage.send("change", "b") == ["b"])
    #expect(try stage.send("change", "c") == nil)
    #expect(try stage.send("change", "a", to: "a") == ["a"])
    #expect(try stage.send("change", "b", to: "a") == nil)
    #expect(try stage.send("change", to: "a") == nil)
    #expect(try stage.send("change", "any", to: "raw") == ["any"])
  }

  @Test func aSubmitKeepsOnlyWhatTheFormOffers() throws {
    try stage.show {
      stage.probing(
        form {
          input(.name("text"))
          input(.name("off"), .disabled())
          textarea(.name("fixed"), .readonly()) { "A" }
          select(.name("size")) { option { "S" } }
          input(.name("box"), .type(.checkbox))
          button(.name("do"), .value("save"))
          button(.name("do"), .value("delete"), .disabled())
        })
      input(.name("outside"), .attribute("form", "it"))
      stage.probing(form { div().clientOwned() }, id: "open")
    }
    #expect(
      try stage.send(
        "submit", "text", "x", "off", "x", "fixed", "B", "fixed", "C", "size", "XL", "size", "S",
        "box", "yes", "do", "delete", "do", "save", "role", "admin", "outside", "y")
        == ["text", "x", "fixed", "A", "size", "S", "do", "save", "outside", "y"])
    #expect(try stage.send("submit", "captcha", "x", to: "open") == ["captcha", "x"])
  }

  @Test func aClickThatDisablesItsFormStillSubmitsItOnce() throws {
    try stage.show {
      Flagged { isBusy in
        stage.probing(
          form {
            fieldset(.disabled(isBusy.wrappedValue)) {
              input(.name("text"))
              button(.id("save")).on(.click) { isBusy.wrappedValue = true }
            }
            input(.name("off"), .disabled())
          })
      }
    }
    try stage.send("click", to: "save")
    try stage.send("click")
    #expect(try stage.send("submit", "text", "x", "off", "x") == ["text", "x"])
    #expect(try stage.send("submit", "text", "x") == nil)
  }

  @Test func aBoxThatDisablesItselfStillReportsItsChange() throws {
    try stage.show {
      Flagged { isOn in stage.probing(input(.disabled(isOn.wrappedValue))).bind(isOn) }
    }
    #expect(try stage.send("input", "on") == ["on"])
    #expect(try stage.send("change", "on") == ["on"])
    #expect(try stage.send("change") == nil)
  }

  @Test func typingCountsUntilTheFieldIsDisabledAndThenVisiblyGoesBack() async throws {
    struct Editor: View {
      @State var text = ""
      @State var isLocked = false

      var body: some View {
        input(.value(text), .disabled(isLocked))
          .on(.input.paced(.debounce(.seconds(1)))) { text = $0.value }
        button { "Lock" }.on(.click) { isLocked = true }
      }
    }
    let page = try await TestPage { Editor() }
    page.link.hold(.frames)
    try await page.type("early", into: "input")
    try await page.click("button")
    try await page.type("late", into: "input")
    try await page.click("button")
    try await page.releaseLink()
    #expect(try page.find("input").value == "early")
  }

  @Test func aScriptsJSONMayNestOnlyAsDeeplyAsTheLimit() async throws {
    struct Nest: Codable {
      var inner: [Nest] = []
      var text = #"[[[[[[\"[[["#
    }
    var count = 0
    let page = try await TestPage {
      p().on(.custom("nest", detail: Nest.self)) { (_: Nest) in count += 1 }
        .environment(\.jsonDepthLimit, 4)
    }
    page.allowsErrors = true
    try await page.send(custom: "nest", detail: Nest(inner: [Nest()]), to: "p")
    try await page.send(custom: "nest", detail: Nest(inner: [Nest(inner: [Nest()])]), to: "p")
    #expect(count == 1)
    #expect(page.errors.map { "\($0)".contains("more than 4 levels") } == [true])
  }
}
