import Weft

struct ElementPages: Routes {
  var routes: some Routes {
    Page("/elements/commands") { Commands() }
    Page("/elements/dialogs") { Dialogs() }
    Page("/elements/actions") { Actions() }
    Page("/elements/transitions") { Transitions().stylesheet("/elements.css") }
    Page("/elements/reorder") { Reorder() }
    EmbeddedFile(
      "/elements.css",
      bytes: """
        .fade-enter, .fade-exit { transition: opacity 60s }
        .fade-hidden { opacity: 0 }
        """.utf8)
  }
}

private struct Commands: View {
  @ElementReference private var field
  @ElementReference private var far
  @ElementReference private var box
  @State private var isEditing = false

  var body: some View {
    button(.id("edit")) { "Edit" }.on(.click) {
      isEditing.toggle()
      field.focus()
    }
    if isEditing { input(.id("field"), .value("draft")).reference(field) }
    button(.id("copy")) { "Copy" }.on(.click) { field.copyToClipboard() }
    button(.id("copy-here")) { "Copy here" }.on(.click, .copy("50% off: now!"))
    button(.id("scroll")) { "Scroll" }.on(.click) { far.scrollIntoView(anchor: .center) }
    button(.id("show")) { "Show" }.on(.click) { box.showModal() }
    dialog { button(.id("close")) { "Close" }.on(.click) { box.close() } }.reference(box)
    p(.id("far"), .style("margin-top", "300vh")) { "Far" }.reference(far)
  }
}

private struct Dialogs: View {
  @State private var isOpen = false
  @State private var count = 0

  var body: some View {
    button(.id("open")) { "Open" }.on(.click) { isOpen = true }
    output { "\(isOpen) \(count)" }
    ForEach(0..<count) { _ in hr() }
    dialog(.class("step-\(count)")) {
      ForEach(0..<count) { _ in hr() }
      button(.id("add")) { "Add" }.on(.click) { count += 1 }
      button(.id("save")) { "Save" }.on(.click) { isOpen = false }
      form(.method("dialog")) { button(.id("cancel")) { "Cancel" } }
    }.presented($isOpen)
    details(.class("step-\(count)")) {
      summary { "More" }
      ForEach(0..<count) { _ in hr() }
    }
    div(.id("tip"), .class("step-\(count)"), .attribute("popover", "manual")) {
      ForEach(0..<count) { _ in hr() }
    }
    if count > 0 { Portal { p(.id("toast")) { "Added \(count)" } } }
  }
}

private struct Actions: View {
  @State private var count = 0
  @State private var outerClicks = 0

  var body: some View {
    button(.id("toggle"), .attribute("aria-expanded", "false")) { "Menu" }.on(
      .click, .toggle("#menu"), .toggleClass("lit", on: "#menu"),
      .toggleAttribute("aria-expanded", between: "true", and: "false"))
    p(.id("menu"), .class("step-\(count)"), .attribute("hidden", count == 1 ? nil : "")) { "Items" }
    button(.id("add")) { "Add" }.on(.click, .addClass("used")).on(.click) { count += 1 }
    input(.id("keys")).on(.keyDown(.escape), .hide("#menu"))
      .on(.keyDown("m").onWindow(), .show("#menu"))
    div(.id("outer")) {
      a(.id("stops"), .href("/nowhere")) { "Stops" }
        .on(.click.preventingDefault().stoppingPropagation(), .addClass("used"))
    }.on(.click, .addClass("used")).on(.click) { outerClicks += 1 }
    output { "\(count) \(outerClicks)" }
  }
}

private struct Transitions: View {
  @State private var rows = ["a", "b", "c"]
  @State private var gone = ""

  var body: some View {
    ul {
      ForEach(rows, id: \.self) { row in
        li(.id(row)) { row }.transition(row == "c" ? "unstyled" : "fade")
          .onDisappear { gone += row }
      }
    }
    ForEach(["abcd", "ac", "adc", "cd", "ab"], id: \.self) { order in
      button(.id("to-\(order)")) { order }.on(.click) { rows = order.map(String.init) }
    }
    output { gone }
  }
}

private struct Reorder: View {
  @State private var rows = ["a", "b", "c", "d"]

  var body: some View {
    ForEach(rows, id: \.self) { row in
      section(.id(row)) {
        input(.value("some text"))
          .on(.keyDown(.upArrow).preventingDefault()) { rows.insert(rows.removeLast(), at: 0) }
          .on(.keyDown(.downArrow).preventingDefault()) { rows.append(rows.removeFirst()) }
        div(.style("height", "30px"), .style("overflow", "auto")) {
          p(.style("height", "300px")) { row }
        }
        video(.style("height", "20px"))
      }
    }
  }
}
