import Weft

/// The node's recent messages, with those that this tab saw before a restart or on another node.
struct MessageList: View {
  let recent: [ChatMessage]
  @State private var seen = Transcript()

  var body: some View {
    let transcript = seen.adding(recent)
    div(.class("log"), .role("log"), .aria("label", "Messages"), .tabindex(0)) {
      ul(.id("messages")) {
        ForEach(transcript.messages) { MessageRow(message: $0) }
      }
      if transcript.messages.isEmpty {
        p { "Nothing yet. Open this page in a second tab, and say hello." }
      }
    }
    .onChange(of: transcript, initial: true) { seen = transcript }
  }
}

private struct MessageRow: View, Equatable {
  let message: ChatMessage

  var body: some View {
    let hue = message.author.utf8.reduce(0) { ($0 * 31 + Int($1)) % 360 }
    li(.style("--hue", "\(hue)"), .attribute("data-initial", String(message.author.prefix(1)))) {
      strong { message.author }
      p(.attribute("dir", "auto")) { message.text }
    }
  }
}
