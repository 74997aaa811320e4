extension Trigger {
  /// The client finds the listeners on the window by `!w`, so that flag comes first.
  private static var switches: KeyValuePairs<Character, WritableKeyPath<Trigger, Bool>> {
    [
      "w": \.isOnWindow, "p": \.preventsDefault, "s": \.stopsPropagation, "r": \.resetsForm,
      "c": \.controlsField, "a": \.showsWaiting,
    ]
  }

  /// Whether the event reports what a field holds.
  package var isEdit: Bool { name == "input" || name == "change" }

  /// This trigger for an async handler. Only clicks are marked, since a mark that came and went
  /// with each key would flicker; the client marks every submit anyway.
  var awaited: Trigger {
    var trigger = self
    trigger.showsWaiting = name == "click"
    return trigger
  }

  /// Returns the value of `data-weft-on`, such as `click keydown:ctrl+k!p`, or nil for no triggers.
  package static func attributeValue(of triggers: [Trigger]) -> String? {
    guard !triggers.isEmpty else { return nil }
    return triggers.map { trigger in
      let flags =
        String(switches.filter { trigger[keyPath: $0.value] }.map(\.key))
        + (trigger.pace?.flag ?? "")
      return flags.isEmpty ? trigger.name : "\(trigger.name)!\(flags)"
    }.joined(separator: " ")
  }

  /// Returns the triggers in a value of `data-weft-on`.
  package static func parse(_ attributeValue: String) -> [Trigger] {
    attributeValue.split(separator: " ").map { token in
      var trigger = Trigger(name: String(token.prefix { $0 != "!" }))
      let flags = token.dropFirst(trigger.name.count)
      for (flag, property) in switches { trigger[keyPath: property] = flags.contains(flag) }
      trigger.pace = Pace(flags: flags)
      return trigger
    }
  }

  /// Percent-encodes the characters that structure the attribute.
  package static func escape(_ text: String) -> String {
    func isReserved(_ byte: UInt8) -> Bool {
      byte <= 0x21 || byte == UInt8(ascii: "%") || byte == UInt8(ascii: ":")
    }
    guard text.utf8.contains(where: isReserved) else { return text }
    let bytes = text.utf8.flatMap { byte in
      isReserved(byte) ? Array("%\(byte >> 4)\(String(byte & 15, radix: 16))".utf8) : [byte]
    }
    return String(decoding: bytes, as: UTF8.self)
  }
}

extension Pace {
  /// The pace as a flag, with its interval in milliseconds: `d300` or `t50`.
  fileprivate var flag: String {
    // A browser's timer fires at once if its delay does not fit 32 bits.
    func milliseconds(_ interval: Duration) -> Int {
      Int(min(max(interval / .milliseconds(1), 0), Double(Int32.max)).rounded())
    }
    return switch self {
    case .debounce(let interval): "d\(milliseconds(interval))"
    case .throttle(let interval): "t\(milliseconds(interval))"
    }
  }

  fileprivate init?(flags: Substring) {
    guard let milliseconds = Int(flags.drop { !$0.isNumber }) else { return nil }
    let interval = Duration.milliseconds(milliseconds)
    self = flags.contains("t") ? .throttle(interval) : .debounce(interval)
  }
}
