/// Who is present where, as far as this node knows: its own tabs, and what other nodes announce.
final class PresenceTable: Sendable {
  struct Place: Codable, Hashable {
    let room: String
    let key: String
  }

  /// What a tab says of itself. Of a key's entries the latest counts, on every node alike.
  struct Entry: Codable, Equatable {
    let milliseconds: Int
    let metadata: String
  }

  /// A node's latest entry for a key, or with none, that the key has left that node.
  struct Announcement: Codable {
    let place: Place
    let entry: Entry?
  }

  private struct Seat {
    var tabs: [String: Entry] = [:]
    var nodes: [String: Entry] = [:]
    var shown: (entry: Entry, parcel: Parcel)?
  }

  private struct Room {
    var seats: [String: Seat] = [:]
    /// The members as they were last asked for, which all of the room's readers then share.
    var members = Locked<(any Sendable)?>(nil)
  }

  /// Posts to a room's name when its members change.
  let changes = Broadcaster<Void>()
  private let rooms = Locked<[String: Room]>([:])
  /// Joins and leaves, whose listeners must not run under the lock.
  private let news = Outbox<(topic: String, parcel: Parcel)>()

  static func topicName(for room: String) -> String { "presence:\(room)" }

  /// Sets or removes a tab of this node. `announce` runs under the lock, so it keeps their order.
  func set(_ entry: Entry?, ofTab tab: String, at place: Place, announce: (Announcement) -> Void) {
    rooms.withLock { rooms in
      change(place, in: &rooms) { seat in
        let before = Self.latest(of: seat.tabs.values)
        // A later entry must win even if the clock has not moved on.
        let earliest = min(seat.shown?.entry.milliseconds ?? 0, .max - 1) + 1
        seat.tabs[tab] = entry.map {
          Entry(milliseconds: max($0.milliseconds, earliest), metadata: $0.metadata)
        }
        let after = Self.latest(of: seat.tabs.values)
        if after != before { announce(Announcement(place: place, entry: after)) }
      }
    }
  }

  func apply(_ announcement: Announcement, from node: String) {
    rooms.withLock { rooms in
      change(announcement.place, in: &rooms) { $0.nodes[node] = announcement.entry }
    }
  }

  /// Replaces all that is known of another node's tabs.
  func replaceAll(from node: String, with announcements: [Announcement]) {
    rooms.withLock { rooms in
      var stale: Set<Place> = []
      for (name, room) in rooms {
        for (key, seat) in room.seats where seat.nodes[node] != nil {
          stale.insert(Place(room: name, key: key))
        }
      }
      for announcement in announcements {
        stale.remove(announcement.place)
        change(announcement.place, in: &rooms) { $0.nodes[node] = announcement.entry }
      }
      for place in stale { change(place, in: &rooms) { $0.nodes[node] = nil } }
    }
  }

  /// Tells of all of this node's tabs, in order with the announcements of single ones.
  func announceAll(_ announce: ([Announcement]) -> Void) {
    rooms.withLock { rooms in
      var all: [Announcement] = []
      for (name, room) in rooms {
        for (key, seat) in room.seats where !seat.tabs.isEmpty {
          let entry = Self.latest(of: seat.tabs.values)
          all.append(Announcement(place: Place(room: name, key: key), entry: entry))
        }
      }
      announce(all)
    }
  }

  /// Hands over the joins and leaves since the last call.
  func flushNews(to listen: (Parcel, _ topic: String) -> Void) {
    news.flush { listen($0.parcel, $0.topic) }
  }

  /// Leaves out members whose metadata does not decode. `fail` is told of each once.
  func members<Metadata>(of presence: Presence<Metadata>, else fail: (any Error) -> Void)
    -> [Presence<Metadata>.Member]
  {
    typealias Member = Presence<Metadata>.Member
    guard let room = rooms.withLock({ $0[presence.name] }) else { return [] }
    if let members = room.members.withLock({ $0 }) as? [Member] { return members }
    // Decoding runs the app's code, which may trap, so it must not hold a lock.
    var members: [Member] = []
    for (key, seat) in room.seats {
      let metadata = seat.shown?.parcel.value(as: Metadata.self, else: fail)
      if let metadata { members.append(Member(id: key, metadata: metadata)) }
    }
    members.sort { $0.id < $1.id }
    room.members.withLock { $0 = members }
    return members
  }

  private func change(_ place: Place, in rooms: inout [String: Room], _ edit: (inout Seat) -> Void)
  {
    var room = rooms.removeValue(forKey: place.room) ?? Room()
    var seat = room.seats.removeValue(forKey: place.key) ?? Seat()
    let before = seat.shown
    edit(&seat)
    let after = Self.latest(of: Array(seat.tabs.values) + seat.nodes.values)
    if let after {
      let isSame = after.metadata == before?.entry.metadata
      seat.shown = (after, (isSame ? before?.parcel : nil) ?? Parcel(json: after.metadata))
      room.seats[place.key] = seat
    }
    if after?.metadata != before?.entry.metadata {
      room.members = Locked(nil)
      changes.post((), to: place.room)
    }
    if !room.seats.isEmpty { rooms[place.room] = room }
    if before == nil, let after { post("joined", at: place, after) }
    if after == nil, let before { post("left", at: place, before.entry) }
  }

  /// Writes a ``Presence/Change`` as JSON, since only its readers know the metadata's type.
  private func post(_ change: String, at place: Place, _ entry: Entry) {
    guard let id = try? Payload.encode(place.key) else { return }
    let member = #"{"id":\#(id),"metadata":\#(entry.metadata)}"#
    let parcel = Parcel(json: #"{"\#(change)":{"member":\#(member)}}"#)
    news.add((Self.topicName(for: place.room), parcel))
  }

  private static func latest(of entries: some Sequence<Entry>) -> Entry? {
    entries.max { ($0.milliseconds, $0.metadata) < ($1.milliseconds, $1.metadata) }
  }
}
