extension PatchLog {
  /// The log as the content of a `.jsonl` file.
  public var bytes: [UInt8] {
    var json = JSONWriter()
    json.open("{")
    json.key("weftLog")
    json.write(version)
    json.key("url")
    json.write(url)
    json.key("start")
    json.write(start)
    json.close("}")
    return json.bytes + [0x0A] + entries.flatMap(\.bytes)
  }
}

extension PatchLog.Entry {
  /// The entry as one line, with its line end.
  public var bytes: [UInt8] {
    var json = JSONWriter()
    json.open("{")
    json.key("t")
    json.write(milliseconds)
    switch kind {
    case .frame(let frame):
      json.key("down")
      json.write(frame)
    case .event(let event, let path):
      json.key("up")
      json.write(event)
      json.key("path")
      json.write(path)
    case .wake(let ordinal, let slept):
      json.key("wake")
      json.write(ordinal)
      if let slept {
        json.key("slept")
        json.write(slept)
      }
    case .read(let ordinal):
      json.key("read")
      json.write(ordinal)
    case .received(let receipt, let path):
      json.key("got")
      json.write(receipt.json)
      json.key("from")
      json.write(receipt.source)
      json.key("path")
      json.write(path)
    case .firstValue(let receipt):
      json.key("saw")
      json.write(receipt.json)
      json.key("from")
      json.write(receipt.source)
    }
    json.close("}")
    return json.bytes + [0x0A]
  }
}
