import Foundation
import WeftCore
import WeftHTML

/// A page with each kind of field and event. Its handlers throw a finding for what no client may do.
struct OrderPage: View {
  struct Order: Equatable {
    var name = ""
    var count = 1
    var price: Decimal?
    var weight = 0.5
    var day: Date?
    var moment = Date(timeIntervalSince1970: 0)
    var isGift = false
    var size = 1
    var extras: Set<Int> = []
  }

  struct Note: Decodable {
    let text: String
    let at: Date?
    let replies: [Note]?
  }

  @State private var order = Order()
  @State private var lines: [String] = []
  @State private var isLocked = false
  @Environment(\.locale) private var locale

  var body: some View {
    boundForm
    plainForm
    div(.id("pad"), .lang(locale.identifier)) {
      ForEach(Array(lines.enumerated()), id: \.offset) { line in
        a(.href(line.element), .style("color", line.element)) { line.element }
      }
    }
    .on(.pointerMove) { add("\(Int($0.x))") }
    .on(.keyDown) { add($0.key.name) }
    .on(.custom("note", detail: Note.self)) { add($0.text) }
    .onResize { add("\(Int($0.width))") }
    .navigationTitle(order.name)
    button(.id("lock")) { "Lock" }.on(.click) { isLocked.toggle() }
    button(.id("locked")) { "Clear" }
      .on(.click) {
        try require(!isLocked, "a disabled button is not pressed")
        lines.removeAll()
      }
      .disabled(isLocked)
  }

  private var boundForm: some View {
    form(.id("order")) {
      input(.id("name")).bind($order.name.validated(.required))
      input(.id("count")).bind($order.count, in: 1...99)
      input(.id("price")).bind($order.price)
      input(.id("weight"), .type(.range), .max(2)).bind($order.weight)
      input(.id("day"), .type(.text)).bind($order.day)
      input(.id("moment"), .type(.datetimeLocal)).bind($order.moment)
      input(.id("gift")).bind($order.isGift)
      select(.id("size")) { options }.bind(selection: $order.size)
      select(.id("extras")) { options }.bind(selection: $order.extras)
    }
    .bind($order) { order in
      try require((1...99).contains(order.count), "a number keeps to its range")
      try require([1, 2].contains(order.size), "a picker takes only its own options")
      try require(order.extras.isSubset(of: [1, 2]), "a list takes only its own options")
      add(order.name)
    }
  }

  private var options: some View {
    ForEach(1..<4) { size in option(.disabled(size == 3)) { "Size \(size)" }.tag(size) }
  }

  private var plainForm: some View {
    form(.id("plain")) {
      input(.name("secret"), .type(.password))
      input(.name("code"), .value("A"), .readonly())
      input(.name("role"), .disabled())
      select(.id("colour"), .name("colour")) { option { "Red" } }.on(.change) {
        try require($0.values == ["Red"], "a select takes only its own options")
      }
    }
    .on(.submit) { form in
      try require(form["role"] == nil, "a disabled field is not submitted")
      try require(form.values(for: "code").allSatisfy { $0 == "A" }, "a read-only field stays")
      try require(
        form.values(for: "colour").allSatisfy { $0 == "Red" }, "only options are submitted")
    }
  }

  private func add(_ line: String) {
    lines = lines.suffix(4) + [line]
  }
}
