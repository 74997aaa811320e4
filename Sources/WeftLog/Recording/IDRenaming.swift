/// Says which of today's generated ids stands for which in a log. No two share one.
package struct IDRenaming {
  private var todays: [String: String] = [:]
  private var taken: Set<String> = []

  /// Returns a text from the log with today's ids in it, as far as they are known.
  package func translate(_ recorded: String) -> String {
    guard !todays.isEmpty else { return recorded }
    let (texts, ids) = recorded.cutAtGeneratedIDs
    return zip(texts, ids.map { todays[$0] ?? $0 } + [""]).map { $0 + $1 }.joined()
  }

  /// Returns whether the texts are the same but for ids that may stand for each other. If so, they
  /// do from here on.
  package mutating func match(_ recorded: String, with today: String) -> Bool {
    let old = recorded.cutAtGeneratedIDs
    guard !old.ids.isEmpty else { return recorded == today }
    let new = today.cutAtGeneratedIDs
    guard old.texts == new.texts else { return false }
    let pairs = zip(old.ids, new.ids)
    guard
      pairs.allSatisfy({ todays[$0] == $1 || todays[$0] == nil && !taken.contains($1.lowercased()) }
      )
    else { return false }
    for (old, new) in pairs where todays[old] == nil && taken.insert(new.lowercased()).inserted {
      // An app may show one UUID in both cases.
      todays[old.uppercased()] = new.uppercased()
      todays[old.lowercased()] = new.lowercased()
      todays[old] = new
    }
    return pairs.allSatisfy { todays[$0] == $1 }
  }
}
