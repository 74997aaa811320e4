extension Dice {
  /// Texts that programs tend not to expect.
  private static let awkwardTexts = [
    "", " ", "0", "-1", "3.5", "9223372036854775807", "1e400", "  two  words ",
    "<b>\"it's\"</b> & co",
    "100%_\\", "a/b?c#d", "Zoë 👩‍👩‍👧 שלום", String(repeating: "x", count: 300),
  ]

  /// What a browser lets into each kind of field that takes no free text, usual and extreme.
  private static let typedValues = [
    "number": ["1", "2", "7", "42", "", "0", "-1", "3.5", "9223372036854775807"],
    "date": ["2030-01-15", "2030-06-01", "", "0001-01-01", "9999-12-31", "2028-02-29"],
    "time": ["09:30", "00:00", "23:59", ""],
    "datetime-local": ["2030-01-15T09:30", "0001-01-01T00:00", "9999-12-31T23:59", ""],
    "month": ["2030-01", "9999-12", ""], "week": ["2030-W03", ""], "color": ["#000000", "#3366ff"],
  ]

  /// Returns what a visitor might type into a field: what it asks for, or something awkward.
  mutating func text(for field: HTMLNode) -> String {
    let type = field.inputType ?? "textarea"
    if type == "range" {
      return pick([field.attribute("min") ?? "0", field.attribute("max") ?? "100"])
    }
    if let values = Self.typedValues[type] { return pick(values) }
    if chance(0.4) { return pick(Self.awkwardTexts + (type == "textarea" ? ["one\n\ntwo\n"] : [])) }
    let hints = [
      type, field.attribute("inputmode"), field.attribute("autocomplete"),
      field.label?.lowercased(),
    ]
    func asks(for words: String...) -> Bool {
      hints.contains { hint in words.contains { hint?.contains($0) == true } }
    }
    if asks(for: "email") { return pick(["ada@example.com", "bo@example.org"]) }
    if asks(for: "password") { return "Correct-horse-42" }
    if asks(for: "url") { return "https://example.com/a" }
    if asks(for: "numeric", "decimal") || type == "tel" {
      return pick(["1", "2", "42", "5550100"])
    }
    return pick(["Milk", "Ada Lovelace", "Milk", "12"])
  }
}
