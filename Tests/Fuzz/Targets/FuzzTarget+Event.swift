extension FuzzTarget {
  /// Each line is a client's message. Every frame applies, the patched page equals a fresh one, and
  /// no handler gets what the page does not offer.
  static let event = FuzzTarget(
    name: "event", seeds: { try visits().map { Array($0.joined(separator: "\n").utf8) } },
    check: { bytes in
      let tab = try FuzzedTab()
      for line in bytes.split(separator: 0x0A).prefix(12) { try tab.receive(line) }
      try tab.finish()
      return tab.violation == nil
    })

  /// The messages of some visits to the page.
  static func visits() throws -> [[String]] {
    let tab = try FuzzedTab()
    func on(_ name: String, _ words: String...) throws -> String {
      (["\(try tab.node(name))"] + words.map(\.debugDescription)).joined(separator: ",")
    }
    let note = #"{"text":"Hi","at":"2001-02-03T04:05:06Z","replies":[{"text":"url(a)"}]}"#
    let visits = try [
      [
        on("name", "input", "Zoë <b>"), on("count", "input", "1,0"), on("size", "input", "2"),
        on("extras", "input", "1", "2"), on("order", "submit"), on("order", "reset"),
      ],
      [on("price", "input", "-1,234.5e2"), on("weight", "input", "1.25"), on("price", "blur")],
      [on("day", "input", "3 Feb 2001"), on("day", "input", "2/3/01"), on("gift", "input", "on")],
      [on("moment", "input", "2001-02-03T04:05"), on("moment", "badinput", "true")],
      [
        on("plain", "submit", "secret", "x", "code", "B", "role", "admin", "colour", "Red"),
        on("colour", "change", "Red"), on("size", "input", "3"),
      ],
      [
        on("pad", "pointermove", "1.5", "-2", "1", "ctrl+"), on("pad", "keydown", "k", "shift+"),
        on("pad", "note", note), on("locked"), on("lock"), on("locked"),
      ],
      ["[1]", on("pad", "weft-resize", "30 20"), #"["resync"]"#, #"["bye"]"#],
      [
        #"0,"facts","locale","de-DE","zone","Europe/Berlin 60""#, on("price", "input", "1.234,5"),
        on("day", "input", "3.2.2001"),
      ],
    ]
    try tab.finish()
    return visits
  }
}
