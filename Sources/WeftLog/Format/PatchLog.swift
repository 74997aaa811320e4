import WeftFoundation

/// Every event and frame of one tab, from first paint on. `docs/patch-logs.md` gives the format.
///
/// A *step* is the page after one frame. Step 0 is first paint.
public struct PatchLog: Equatable, Sendable {
  /// The newest format that this library reads, and the one that it writes.
  package static let formatVersion = 2

  /// One line of a log after the header.
  public struct Entry: Equatable, Sendable {
    package enum Kind: Equatable, Sendable {
      case frame(Frame)
      /// `path` is the handler's stable path, or nil if the event's node was gone.
      case event(ClientMessage.Event, path: String?)
      /// This sleep on the environment's clock ended, counted from 1. It was for `slept` ms.
      case wake(Int, slept: Int?)
      /// From this read of the clock on, counted since the last cause, it told a new time.
      case read(Int)
      /// A message, a slice or an element reached the view at `path`.
      case received(Receipt, path: String)
      /// A view began to follow a slice, which had this value.
      case firstValue(Receipt)
      /// A recorded service has answered.
      case answer(Answer)
      /// The tab threw or trapped, as these words say.
      case failure(String)
    }

    /// The time since the page was first rendered.
    public var elapsed: Duration { .milliseconds(milliseconds) }

    package let milliseconds: Int
    package var kind: Kind

    package init(milliseconds: Int, kind: Kind) {
      self.milliseconds = milliseconds
      self.kind = kind
    }

    package var frame: Frame? {
      if case .frame(let frame) = kind { frame } else { nil }
    }
  }

  /// A value from outside the tab.
  package struct Receipt: Equatable, Sendable {
    /// Where it came from, such as `topic chat`.
    package let source: String
    package let json: String

    package init(source: String, json: String) {
      self.source = source
      self.json = json
    }
  }

  /// What a tab started from, beside its URL.
  package struct Setting: Equatable, Sendable {
    /// Where the saved state comes from.
    package enum Origin: String, Decodable, Sendable {
      /// The tab was restored from it.
      case restore
      /// The tab was running, and the log leaves out what came before.
      case checkpoint
    }

    package var prefix: String?
    /// Who was signed in. Only the log of a failure says.
    package var user: String?
    /// An island's props as JSON, and its number on its host's page.
    package var props: String?
    package var island: Int?
    /// The values of the tab's record, as JSON. Without an ``origin`` they are only its scene.
    package var state: String?
    package var origin: Origin?

    package init() {}
  }

  /// The format that the log was recorded in. Versions 1 and 2 differ only in their stable paths.
  package let version: Int
  /// The page's path and query.
  public let url: String
  /// When the page was first rendered.
  public var startDate: Date { Date(timeIntervalSince1970: Double(start) / 1000) }
  /// The same in milliseconds since the start of 1970, UTC.
  package let start: Int
  package var setting = Setting()
  /// The lines after the header.
  public private(set) var entries: [Entry] = []
  /// Whether the file was cut off in its last line, which is therefore left out.
  public internal(set) var isTruncated = false

  package init(url: String, start: Int, version: Int = formatVersion) {
    self.version = version
    self.url = url
    self.start = start
  }

  /// Adds the next entry of the same tab.
  public mutating func append(_ entry: Entry) {
    entries.append(entry)
  }

  /// How the tab threw or trapped, if this is the log of a failure.
  public var failure: String? {
    if case .failure(let words) = entries.last?.kind { words } else { nil }
  }

  /// The number of steps. The last is `stepCount - 1`.
  public var stepCount: Int { entries.count { $0.frame != nil } }

  /// The page at `step`, by default the last, as an HTML document. It needs none of the app's code.
  public func html(atStep step: Int? = nil) throws(PatchLogError) -> String {
    let page = try dom(atStep: step)
    let title = HTMLNode(text: page.title).outerHTML()
    return "<!DOCTYPE html><html><head><meta charset=\"utf-8\"><title>\(title)</title>\(page.head)"
      + "</head><body>\(page.body.innerHTML())</body></html>"
  }

  package func dom(atStep step: Int?) throws(PatchLogError) -> MemoryDOM {
    let frames = entries.compactMap(\.frame)
    let step = step ?? frames.count - 1
    guard frames.indices.contains(step) else {
      let range = frames.isEmpty ? "the log has none" : "the steps are 0 to \(frames.count - 1)"
      throw PatchLogError(cause: "there is no step \(step); \(range)")
    }
    let page = MemoryDOM()
    for frame in frames[...step] {
      do { try page.apply(frame) } catch { throw PatchLogError(cause: error.description) }
    }
    return page
  }
}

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
    let texts = [
      ("prefix", setting.prefix), ("user", setting.user), ("props", setting.props),
      ("origin", setting.origin?.rawValue), ("state", setting.state),
    ]
    for case (let key, let text?) in texts {
      json.key(key)
      json.write(text)
    }
    if let island = setting.island {
      json.key("island")
      json.write(island)
    }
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
    case .answer(let answer):
      json.key("answer")
      json.write(answer.json)
      json.key("from")
      json.write(answer.source)
      if let call = answer.call {
        json.key("call")
        json.write(call)
      }
      if !answer.ids.isEmpty {
        json.key("ids")
        json.array { for id in answer.ids { $0.write(id) } }
      }
      if let type = answer.errorType {
        json.key("threw")
        json.write(type)
      }
    case .failure(let words):
      json.key("failed")
      json.write(words)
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

/// Why a log could not be read, or a step not be shown.
public struct PatchLogError: Error, Equatable, CustomStringConvertible {
  /// The file's name, if the log came from one.
  public package(set) var file: String?
  /// The line, counted from 1, if one is to blame.
  public package(set) var line: Int?
  /// What is wrong.
  public let cause: String

  /// The place and the cause, as `visit.jsonl:12: cause`.
  public var description: String {
    let place = [file, line.map(String.init)].compactMap { $0 }.joined(separator: ":")
    return place.isEmpty ? cause : "\(place): \(cause)"
  }
}
