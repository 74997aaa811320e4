import Weft

/// Sends actions to a store, and shows the states that come back.
struct ReactionBar: View {
  let store: Store<Reactions, Reactions.Action>
  @State private var reactions = Reactions()

  var body: some View {
    div(.class("reactions"), .role("group"), .aria("label", "Reactions")) {
      ForEach(Reactions.Kind.allCases, id: \.self) { kind in
        button(.class("button")) {
          "\(kind.rawValue) "
          span { "\(reactions.counts[kind] ?? 0)" }
        }
        .on(.click) { store.send(.add(kind)) }
      }
      button(.class("button")) { "Clear" }.on(.click) { store.send(.clear) }
    }
    .onReceive(store.states) { reactions = $0 }

    p(.class("hint")) {
      "Messages reach every node. Reactions live in a Redux-style store on this one."
    }
  }
}
