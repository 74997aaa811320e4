import Weft

/// An agent's initials, in a colour that goes with the name.
struct Avatar: View, Equatable {
  let agent: Agent

  var body: some View {
    let hue = agent.id.utf8.reduce(0) { ($0 * 31 + Int($1) * 57) % 360 }
    span(
      .class("avatar"), .style("--hue", "\(hue)"), .role("img"), .aria("label", agent.name),
      .title(agent.name)
    ) {
      String(agent.name.split(separator: " ").prefix(2).compactMap(\.first))
    }
  }
}
