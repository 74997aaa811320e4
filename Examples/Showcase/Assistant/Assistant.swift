import Weft
import WeftMarkdown

/// Questions, and answers that arrive a token at a time.
struct Assistant: View {
  private static let longestQuestion = 200
  private static let mostExchanges = 20

  @Environment(\.clock) private var clock
  @State private var exchanges: [Exchange] = []
  @State private var draft = ""

  /// The exchange whose answer is on its way.
  private var answering: Exchange.ID? { exchanges.last { $0.status == .answering }?.id }

  var body: some View {
    VStack(spacing: 0) {
      ScrollView {
        VStack(spacing: 20) {
          if exchanges.isEmpty { suggestions }
          ForEach(exchanges) { ExchangeView(exchange: $0) }
        }
        .padding(20)
        .frame(maxWidth: .infinity)
      }
      .attributes(.id("transcript"), .role("log"), .aria("label", "Conversation"))
      .frame(height: 440)
      .defaultScrollAnchor(.bottom)
      Divider()
      composer.padding(12)
    }
    .background(.surface, in: RoundedRectangle(cornerRadius: 16))
    .border(.separator)
    // Stopping changes the id, which cancels the task.
    .task(id: answering) { try await streamAnswer() }
  }

  private var suggestions: some View {
    VStack(spacing: 12) {
      Text("Ask about fabric").font(.title3).accessibilityHeading(.h2)
      Text("The answers are canned. No model is behind them.")
        .foregroundStyle(.secondary)
        .multilineTextAlignment(.center)
      ForEach(CannedAnswer.all, id: \.question) { canned in
        Button(canned.question) { ask(canned.question) }.buttonStyle(.bordered)
      }
    }
    .padding(.top, 72)
  }

  private var composer: some View {
    HStack {
      TextField("", text: $draft, prompt: Text("Ask a question"))
        .accessibilityLabel("Question")
        .onSubmit(clearsField: true) { askDraft() }
        .frame(maxWidth: .infinity)
      if answering == nil {
        Button("Ask") { askDraft() }.buttonStyle(.borderedProminent)
      } else {
        Button("Stop") { stop() }.buttonStyle(.bordered)
      }
    }
  }

  private func askDraft() {
    if !draft.allSatisfy(\.isWhitespace) { ask(draft) }
    draft = ""
  }

  private func ask(_ question: String) {
    stop()
    let question = String(question.unicodeScalars.prefix(Self.longestQuestion))
    let exchange = Exchange(id: (exchanges.last?.id ?? 0) + 1, question: question)
    exchanges = exchanges.suffix(Self.mostExchanges - 1) + [exchange]
  }

  private func stop() {
    if answering != nil { exchanges[exchanges.count - 1].status = .stopped }
  }

  /// After a restart of the server, this carries on from where the answer had got to.
  private func streamAnswer() async throws {
    guard let exchange = exchanges.last, exchange.status == .answering else { return }
    for token in CannedAnswer.tokens(answering: exchange.question, after: exchange.answer) {
      try await clock.sleep(for: .milliseconds(35))
      guard answering == exchange.id else { return }
      exchanges[exchanges.count - 1].answer += token
    }
    exchanges[exchanges.count - 1].status = .finished
  }
}

struct Exchange: Codable, Equatable, Identifiable {
  enum Status: Codable {
    case answering, finished, stopped
  }

  let id: Int
  let question: String
  var answer = ""
  var status = Status.answering
}

private struct ExchangeView: View, Equatable {
  let exchange: Exchange

  var body: some View {
    VStack(alignment: .leading, spacing: 16) {
      Text(exchange.question)
        .attributes(.attribute("dir", "auto"), .style("overflow-wrap", "anywhere"))
        .padding(.horizontal, 14)
        .padding(.vertical, 8)
        .background(.accentColor.opacity(0.14), in: RoundedRectangle(cornerRadius: 14))
        .alignSelf(.end)
      // A screen reader waits for the whole answer.
      Markdown(exchange.answer).attributes(.aria("busy", exchange.status == .answering))
      if exchange.status == .stopped {
        Text("Stopped").font(.footnote).foregroundStyle(.secondary)
      }
    }
    .frame(maxWidth: .infinity, alignment: .leading)
  }
}
