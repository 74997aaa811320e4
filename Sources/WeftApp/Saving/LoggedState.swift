/// A tab's saved state as a patch log holds it.
enum LoggedState {
  /// Returns a record's values as JSON, without what ties them to one sign-in and one document.
  static func text(of values: [String: SavedValue]) throws -> String {
    var values = values
    if var header = values[TabHeader.name]?.fields {
      header["user"] = nil
      header["cleanEnds"] = nil
      values[TabHeader.name] = .object(header)
    }
    return try Payload.encode(values)
  }

  /// Returns the writes that give a browser and one of its tabs what a log started from.
  static func changes(for log: PatchLog, browser: String, tab: String, signIn: SignIn?) throws
    -> [RecordChange]
  {
    var state = try Payload.decode([String: SavedValue].self, from: log.setting.state ?? "{}")
    var header = state[TabHeader.name]?.fields ?? TabHeader().savedValue.fields ?? [:]
    header["user"] = signIn.map { .string(RecordStore.digest($0.id)) }
    state[TabHeader.name] = .object(header)

    var stored: [String: [UInt8]?] = [:]
    for entry in log.entries.reversed() {
      guard case .firstValue(let receipt) = entry.kind,
        receipt.source.hasPrefix(TabJournal.storedSource)
      else { continue }
      stored[String(receipt.source.trimmingPrefix(TabJournal.storedSource))] = Array(
        receipt.json.utf8)
    }
    let own: [String: [UInt8]?] = try state.mapValues { try $0.json() }
    return [
      (RecordStore.key("tab", browser, tab), own), (RecordStore.key("browser", browser), stored),
    ]
    .map { RecordChange(key: $0, owner: nil, values: $1, lifetime: .seconds(3600)) }
  }
}
