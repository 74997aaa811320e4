import Weft

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The browser tests serve the scripts that these pages name.
struct ScriptPages: Routes {
  var routes: some Routes {
    Page("/hooks") { Hooks() }
    Page("/hook") { OneHook(url: try $0.query("url") ?? "") }
    Page("/owned") { Owned().head { script(.src("/scripts/early.js")) } }
    Page("/components") { Components() }
    Page("/facts") { Facts() }
    Page("/facts/set") {
      Region().environment(\.locale, Locale(identifier: "fr_FR")).environment(\.timeZone, .gmt)
      button { "Makes the page live" }.on(.click) {}
    }
  }
}

private struct Hooks: View {
  @HookChannel<String> private var channel
  @State private var names = ["a", "b"]
  @State private var count = 0
  @State private var heard: [String] = []

  var body: some View {
    ForEach(names, id: \.self) { name in
      let row = div(.id(name)).on(.hookMessage(String.self)) { heard.append($0) }
      if name == "a" {
        row.hook("/scripts/probe.js", props: count, channel: channel)
      } else {
        row.hook("/scripts/probe.js")
      }
    }
    button(.id("count")) { "Count" }.on(.click) { count += 1 }
    button(.id("reverse")) { "Reverse" }.on(.click) { names.reverse() }
    button(.id("remove")) { "Remove" }.on(.click) { names.removeAll { $0 == "a" } }
    button(.id("send")) { "Send" }.on(.click) {
      for text in ["one", "two"] { try channel.send(text) }
      heard.append("sent")
    }
    output { heard.joined(separator: " ") }
    a(.href("/rows")) { "Leave" }
  }
}

private struct OneHook: View {
  let url: String
  @HookChannel<Int> private var channel
  @State private var count = 0

  var body: some View {
    if count < 2 { div().hook(url, props: count, channel: channel) }
    div(.id("sound")).hook("/scripts/probe.js")
    button { "\(count)" }.on(.click) {
      count += 1
      try channel.send(count)
    }
  }
}

private struct Owned: View {
  @State private var count = 0

  var body: some View {
    div {
      "Before \(count)"
      element("x-early", .data("count", "\(count)")) { i { "First \(count)" } }.clientOwned()
      if count > 0 { element("x-early", .id("late")) { i { "First \(count)" } }.clientOwned() }
      "After \(count)"
    }
    button { "Count" }.on(.click) { count += 1 }
  }
}

private struct Components: View {
  @State private var items = ["a", "<b>"]
  @State private var picks: [String] = []

  var body: some View {
    list("shadow-list", id: "shadow")
    list("light-list", id: "light")
    if items.count > 2 { list("shadow-list", id: "added") }
    button(.id("add")) { "Add" }.on(.click) { items.append("c") }
    output { picks.joined(separator: " ") }
  }

  private func list(_ name: String, id: String) -> some View {
    element(name, .id(id)).property("listItems", items)
      .on(.custom("pick", detail: String.self)) { picks.append("\(id):\($0)") }
  }
}

private struct Facts: View {
  @Environment(\.viewportSize) private var viewport
  @Environment(\.colorScheme) private var scheme
  @State private var box = Size(width: 0, height: 0)

  var body: some View {
    p(.id("viewport")) { viewport.map { "\(Int($0.width))x\(Int($0.height))" } ?? "unknown" }
    p(.id("scheme")) { scheme.rawValue }
    Region()
    div(.id("box"), .style("width", "50vw"), .style("height", "30px")) {
      "\(Int(box.width))x\(Int(box.height))"
    }
    .onResize { box = $0 }
  }
}

private struct Region: View {
  @Environment(\.locale) private var locale
  @Environment(\.timeZone) private var timeZone

  var body: some View {
    p(.id("region")) { "\(locale.identifier) \(timeZone.identifier)" }
  }
}
