import Foundation
import Testing
import WeftSystem

@Suite struct LogTests {
  private func entries(from level: Log.Level = .debug, _ write: (Log) -> Void) -> [Log.Entry] {
    let written = Locked<[Log.Entry]>([])
    write(Log(level: level) { entry in written.withLock { $0.append(entry) } })
    return written.withLock { $0 }
  }

  @Test func lowerLevelsAreLeftOut() {
    let written = entries(from: .warning) {
      $0.debug("a")
      $0.info("b")
      $0.warning("c")
      $0.error("d", ["order": 7, "by": "Ann Lee"])
    }
    #expect(written.map(\.text) == ["warning: c", #"error: d by="Ann Lee" order="7""#])
  }

  @Test(arguments: ["\n", "\r\n", "\u{1B}[2J", "\u{85}", "\u{2028}", "\u{202E}", "\u{9B}"])
  func noTextForgesALineOrSteersATerminal(_ control: String) throws {
    let entry = try #require(entries { $0.info("a\(control)b", ["c": control]) }.first)
    for line in [entry.text, entry.json] {
      #expect(line.unicodeScalars.allSatisfy { (" "..."~").contains($0) })
    }
  }

  @Test func jsonKeepsTheTextAndItsOwnKeys() throws {
    let entry = try #require(entries { $0.error("\"é\"\n", ["level": "forged", "id": 7]) }.first)
    var object = try JSONDecoder().decode([String: String].self, from: Data(entry.json.utf8))
    #expect(object.removeValue(forKey: "time")?.wholeMatch(of: /[\d-]{10}T[\d:.]{12}Z/) != nil)
    #expect(object == ["level": "error", "message": "\"é\"\n", "id": "7"])
  }
}
