import WeftFoundation

/// Hands values from outside a tab to one of its views. It notes the `Codable` ones in the tab's
/// log, and during a replay hands over the log's values instead.
package final class LoggedReceiver<Value>: AnyLoggedReceiver {
  package var action: (Value) throws -> Void = { _ in }

  let source: String
  let site: ViewSite
  private let tap: SessionTap?
  private let playback: Playback?

  private var isReplaying: Bool { playback?.isPlaying == true && Value.self is any Codable.Type }

  /// `source` names where the values come from, such as `topic chat`.
  package init(from source: String, in writer: inout TreeWriter) {
    self.source = source
    site = writer.site
    tap = writer.environment.tap
    playback = writer.environment.playback
    tap?.receivers.add(self)
  }

  /// Returns the value that a view starts from, which is `current` except in a replay.
  package func start(from current: Value, isWorthNoting: Bool = true) -> Value {
    let recorded = isReplaying ? playback?.takeFirstValue(from: source) : nil
    let value = recorded.flatMap { try? decode($0) } ?? current
    if isWorthNoting || recorded != nil, let tap, let json = encode(value) {
      tap.note(fact: .firstValue(.init(source: source, json: json)))
    }
    return value
  }

  package func receive(_ value: Value) {
    if !isReplaying { deliver(value) }
  }

  package func close() {
    tap?.receivers.remove(self)
    action = { _ in }
  }

  func play(_ json: String) throws {
    try decode(json).map(deliver)
  }

  private func deliver(_ value: Value) {
    if let tap, let json = encode(value) {
      tap.note(
        cause: .received(.init(source: source, json: json), path: tap.receivers.path(of: self)))
    }
    site.refreshClosures()
    do { try action(value) } catch { site.fail(error) }
  }

  private func encode(_ value: Value) -> String? {
    (value as? any Codable).flatMap { try? Payload.encode($0) }
  }

  private func decode(_ json: String) throws -> Value? {
    guard let type = Value.self as? any Codable.Type else { return nil }
    let value: any Codable = try Payload.decode(type, from: json)
    return value as? Value
  }
}

/// A ``LoggedReceiver`` for any type of value.
protocol AnyLoggedReceiver: AnyObject {
  var source: String { get }
  var site: ViewSite { get }

  /// Hands the view a value from a log.
  func play(_ json: String) throws
}

/// The open receivers of a tab that is watched, which a log names by their stable paths.
struct ReceiverTable {
  private var receivers: [ObjectIdentifier: [any AnyLoggedReceiver]] = [:]

  mutating func add(_ receiver: any AnyLoggedReceiver) {
    receivers[receiver.site.id, default: []].append(receiver)
  }

  mutating func remove(_ receiver: any AnyLoggedReceiver) {
    let others = receivers[receiver.site.id]?.filter { $0 !== receiver } ?? []
    receivers[receiver.site.id] = others.isEmpty ? nil : others
  }

  /// Returns a path such as `Chat@receive`, or `Chat@receive#2` for the view's second one with the
  /// same source.
  func path(of receiver: any AnyLoggedReceiver) -> String {
    receiver.site.path + handlerName(of: receiver)
  }

  /// Returns the receiver that has `path` in a log of the given format version.
  func receiver(from source: String, at path: String, version: Int) -> (any AnyLoggedReceiver)? {
    receivers.values.joined().first { receiver in
      guard receiver.source == source else { return false }
      if version > 1 { return self.path(of: receiver) == path }
      return Version1Paths([path]).name(of: handlerName(of: receiver), at: receiver.site) != nil
    }
  }

  private func handlerName(of receiver: any AnyLoggedReceiver) -> String {
    let earlier = (receivers[receiver.site.id] ?? []).prefix { $0 !== receiver }
    let number = earlier.count { $0.source == receiver.source } + 1
    return number > 1 ? "@receive#\(number)" : "@receive"
  }
}

extension EnvironmentValues {
  var tap: SessionTap? {
    get { self[ofType: SessionTap.self] }
    set { self[ofType: SessionTap.self] = newValue }
  }
}

/// Values as they travel between nodes and stand in logs: JSON, with sorted keys.
package enum Payload {
  package static func encode(_ value: some Encodable) throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return String(decoding: try encoder.encode(value), as: UTF8.self)
  }

  package static func decode<Value: Decodable>(_ type: Value.Type, from json: String) throws
    -> Value
  {
    try JSONDecoder().decode(type, from: Data(json.utf8))
  }
}
