import Weft

/// One room for every tab on every node.
struct Chat: View {
  @Environment(\.chatRoom) private var room
  @Environment(\.publish) private var publish
  @Environment(\.clock) private var clock
  @State private var name = ""

  var body: some View {
    section(.class("card chat")) {
      header {
        p(.class("online")) {
          PresenceReader(room.people, select: \.count) { count in
            strong(.id("online")) { "\(count)" }
          }
          " online"
        }
        input(
          .id("name"), .placeholder("Your name"), .aria("label", "Your name"),
          .autocomplete("nickname"), .attribute("maxlength", "\(ChatMessage.longestName)")
        )
        .bind($name)
      }
      SharedReader(room.history, select: \.messages) { MessageList(recent: $0) }
      composer
    }
    .present(in: room.people, metadata: ChatMessage.author(named: name))

    ReactionBar(store: room.reactions)
  }

  private var composer: some View {
    form {
      input(
        .id("message"), .name("message"), .placeholder("Write a message"),
        .aria("label", "Message"), .autocomplete("off"), .autofocus(),
        .attribute("enterkeyhint", "send"), .attribute("maxlength", "\(ChatMessage.longestText)"))
      button(.class("button primary")) { "Send" }
    }
    // The browser empties the field itself, so the next message can be typed without waiting.
    .on(.submit.resettingForm()) { fields in send(fields["message"] ?? "") }
  }

  private func send(_ text: String) {
    guard let message = ChatMessage(text, from: name, at: clock.now.sinceOrigin) else { return }
    publish(message, to: room.messages)
  }
}
