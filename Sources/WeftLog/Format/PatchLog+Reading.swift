import WeftFoundation

extension PatchLog {
  /// Reads and checks the log in a file.
  public init(contentsOfFile path: String) throws(PatchLogError) {
    guard let data = FileManager.default.contents(atPath: path) else {
      throw PatchLogError(file: path, cause: "there is no such file, or it cannot be read")
    }
    try self.init(parsing: Array(data), name: path)
  }

  /// Reads a log and checks that every frame applies. `name` is for error messages.
  ///
  /// A byte-order mark, CRLF or CR line ends and blank lines make no difference. If the last line is cut
  /// off, the log ends before it and ``isTruncated`` is set.
  public init(parsing bytes: [UInt8], name: String) throws(PatchLogError) {
    let bytes = Array(bytes.trimmingPrefix([0xEF, 0xBB, 0xBF])).replacing(
      [0x0D, 0x0A], with: [0x0A])
    let lines = bytes.split(omittingEmptySubsequences: false) { $0 == 0x0A || $0 == 0x0D }
      .enumerated().filter { $0.element.contains { $0 != 0x09 && $0 != 0x20 } }
    guard let first = lines.first else { throw PatchLogError(file: name, cause: "it is empty") }

    let decoder = JSONDecoder()
    var line = first.offset + 1
    do {
      let header = try Header(parsing: Data(first.element), with: decoder)
      self.init(url: header.url, start: header.start, version: header.weftLog)
      setting = header.setting
      let page = MemoryDOM()
      var lastFrame = 0
      for (offset, text) in lines.dropFirst() {
        line = offset + 1
        if offset == lines.last?.offset, Self.isCutOff(text, isEnded: text.endIndex < bytes.count) {
          isTruncated = true
          break
        }
        let entry = try decoder.decode(Line.self, from: Data(text)).entry()
        if let frame = entry.frame {
          try page.apply(frame)
          if case .epoch = frame.operations.first { lastFrame = 0 }
          lastFrame += 1
          guard frame.number == lastFrame else {
            throw PatchLogError(
              cause: "frame \(lastFrame) is due, not \(frame.number); a line is lost or repeated")
          }
        }
        append(entry)
      }
    } catch {
      throw PatchLogError(file: name, line: line, cause: Self.cause(of: error))
    }
  }

  /// Returns whether `line` starts an object and stops before its end. `isEnded` says that a line
  /// end follows, which an editor may have added; after a closing brace it means damage instead.
  private static func isCutOff(_ line: ArraySlice<UInt8>, isEnded: Bool) -> Bool {
    if isEnded, line.last(where: { $0 > 0x20 }) == UInt8(ascii: "}") { return false }
    var depth = 0
    var isInString = false
    var isEscaped = false
    for character in line.map(Unicode.Scalar.init) {
      switch character {
      case _ where isEscaped: isEscaped = false
      case "\\": isEscaped = true
      case "\"": isInString.toggle()
      case "{" where !isInString: depth += 1
      case "}" where !isInString: depth -= 1
      default: break
      }
    }
    return depth > 0
  }

  private static func cause(of error: any Error) -> String {
    switch error {
    case let error as PatchLogError:
      return error.cause
    case let error as MemoryDOM.Mismatch:
      return "the frame does not fit the page: \(error)"
    case DecodingError.dataCorrupted(let context) where context.codingPath.isEmpty:
      return "the line is not valid JSON"
    case DecodingError.keyNotFound(let key, _):
      return "\"\(key.stringValue)\" is missing"
    case DecodingError.dataCorrupted(let context), DecodingError.typeMismatch(_, let context),
      DecodingError.valueNotFound(_, let context):
      let place = context.codingPath.map { $0.intValue.map { "[\($0)]" } ?? $0.stringValue }
      return "\(place.isEmpty ? "the line" : place.joined()) has a value that is not allowed there"
    default:
      return "the line is not an entry of a patch log"
    }
  }
}

/// About 30,000 years. Times below it cannot overflow in any sum that a replay makes.
private let timeRange = 0...1_000_000_000_000_000

private struct Header: Decodable {
  private struct Version: Decodable {
    let weftLog: Int
  }

  let weftLog: Int
  let url: String
  let start: Int
  let prefix: String?
  let user: String?
  let props: String?
  let island: Int?
  let state: String?
  let origin: PatchLog.Setting.Origin?

  var setting: PatchLog.Setting {
    var setting = PatchLog.Setting()
    setting.prefix = prefix
    setting.user = user
    setting.props = props
    setting.island = island
    setting.state = state
    setting.origin = origin
    return setting
  }

  init(parsing data: Data, with decoder: JSONDecoder) throws {
    guard let version = try? decoder.decode(Version.self, from: data).weftLog, version >= 1 else {
      throw PatchLogError(cause: "this is not the header of a patch log, {\"weftLog\":2,…}")
    }
    guard version <= PatchLog.formatVersion else {
      throw PatchLogError(
        cause: "the log has format version \(version), and this Weft reads up to "
          + "\(PatchLog.formatVersion); update Weft")
    }
    self = try decoder.decode(Self.self, from: data)
    guard timeRange.contains(start) else { throw PatchLogError(cause: "\"start\" is out of range") }
  }
}

private struct Line: Decodable {
  private static let noKind = PatchLogError(
    cause: "a line needs exactly one of \"down\", \"up\" with an event, \"wake\", "
      + "\"read\", \"got\", \"saw\", \"answer\" and \"failed\"")

  let t: Int
  let down: Frame?
  let up: ClientMessage?
  let path: String?
  let wake: Int?
  let slept: Int?
  let read: Int?
  let got: String?
  let saw: String?
  let from: String?
  let answer: String?
  let call: Int?
  let threw: String?
  let ids: [String]?
  let failed: String?

  func entry() throws(PatchLogError) -> PatchLog.Entry {
    guard timeRange.contains(t) else { throw PatchLogError(cause: "\"t\" is out of range") }
    let kinds: [Any?] = [down, up, wake, read, got, saw, answer, failed]
    guard kinds.count(where: { $0 != nil }) == 1 else { throw Self.noKind }
    if let failed { return .init(milliseconds: t, kind: .failure(failed)) }
    if let answer {
      let source = try receipt(of: answer).source
      let answer = PatchLog.Answer(
        source: source, call: call, json: answer, errorType: threw, ids: ids ?? [])
      return .init(milliseconds: t, kind: .answer(answer))
    }
    switch (down, up, wake, read, got, saw) {
    case (let frame?, nil, nil, nil, nil, nil): return .init(milliseconds: t, kind: .frame(frame))
    case (nil, .event(let event)?, nil, nil, nil, nil):
      return .init(milliseconds: t, kind: .event(event, path: path))
    case (nil, nil, let ordinal?, nil, nil, nil):
      guard timeRange.contains(slept ?? 0) else {
        throw PatchLogError(cause: "\"slept\" is out of range")
      }
      return .init(milliseconds: t, kind: .wake(ordinal, slept: slept))
    case (nil, nil, nil, let ordinal?, nil, nil):
      return .init(milliseconds: t, kind: .read(ordinal))
    case (nil, nil, nil, nil, let json?, nil):
      guard let path else { throw PatchLogError(cause: "\"path\" is missing") }
      return .init(milliseconds: t, kind: .received(try receipt(of: json), path: path))
    case (nil, nil, nil, nil, nil, let json?):
      return .init(milliseconds: t, kind: .firstValue(try receipt(of: json)))
    default:
      throw Self.noKind
    }
  }

  private func receipt(of json: String) throws(PatchLogError) -> PatchLog.Receipt {
    guard let from else { throw PatchLogError(cause: "\"from\" is missing") }
    return PatchLog.Receipt(source: from, json: json)
  }
}
