/// Where values from outside a tab reach one of its views. It notes the `Codable` ones in the
/// tab's log, and during a replay lets the log's values in instead.
package final class Inlet<Value>: AnyInlet {
  package var action: (Value) throws -> Void = { _ in }

  let source: String
  let site: ViewSite
  private let tap: SessionTap?
  private let playback: Playback?

  private var isReplaying: Bool { playback?.isPlaying == true && Value.self is any Codable.Type }

  /// `source` names where the values come from, such as `topic chat`.
  package init(from source: String, in writer: TreeWriter) {
    self.source = source
    site = writer.site
    (tap, playback) = (writer.environment.tap, writer.environment.playback)
    tap?.inlets.add(self)
  }

  /// The value that a view starts from, which is `current` except in a replay.
  package func start(from current: Value) -> Value {
    let recorded = isReplaying ? playback?.takeFirstValue(from: source) : nil
    let value = recorded.flatMap { try? decode($0) } ?? current
    if let tap, let json = encode(value) { tap.note(firstValue: .init(source: source, json: json)) }
    return value
  }

  package func receive(_ value: Value) {
    if !isReplaying { admit(value) }
  }

  package func close() {
    tap?.inlets.remove(self)
    action = { _ in }
  }

  func play(_ json: String) throws {
    try decode(json).map(admit)
  }

  private func admit(_ value: Value) {
    if let tap, let json = encode(value) {
      tap.note(cause: .received(.init(source: source, json: json), path: tap.inlets.path(of: self)))
    }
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
