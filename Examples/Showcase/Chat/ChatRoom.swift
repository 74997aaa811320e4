import Weft

/// What the chat's tabs have in common.
struct ChatRoom {
  // These two span every node.
  let messages = Topic<ChatMessage>("chat")
  let people = Presence<String>("chat")
  // These two are this node's own.
  let history = Shared(Transcript())
  let reactions = Store(Reactions(), reducer: Reactions.reduce)

  /// Opens the room, and keeps its history whether or not a tab is there.
  static func open(in environment: inout AppEnvironment) {
    let room = ChatRoom()
    environment.chatRoom = room
    environment.subscribe(to: room.messages) { message in
      room.history.update { $0 = $0.adding([message]) }
    }
  }
}

extension EnvironmentValues {
  private enum ChatRoomKey: EnvironmentKey {
    static let defaultValue = ChatRoom()
  }

  var chatRoom: ChatRoom {
    get { self[ChatRoomKey.self] }
    set { self[ChatRoomKey.self] = newValue }
  }
}
