import Weft

/// An agent's initials, in a colour that goes with the name.
struct Avatar: View, Equatable {
  private static let colors: [Color] = [.blue, .purple, .orange, .green, .pink, .brown]

  let agent: Agent

  var body: some View {
    let color = Self.colors[agent.id.utf8.reduce(0) { $0 + Int($1) } % Self.colors.count]
    Text(String(agent.name.split(separator: " ").prefix(2).compactMap(\.first)))
      .font(.caption2.bold())
      .frame(width: 26, height: 26)
      .background(color.opacity(0.22), in: .capsule)
      .attributes(.role("img"))
      .accessibilityLabel(agent.name)
      .help(agent.name)
  }
}
