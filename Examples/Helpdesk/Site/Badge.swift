import Weft

/// A status, in its colour.
struct StatusBadge: View, Equatable {
  let status: Status

  var body: some View {
    Text(status.title).font(.footnote.weight(.semibold)).foregroundStyle(status.color)
      .padding(.horizontal, 10).padding(.vertical, 2)
      .background(.surface, in: .capsule)
      .border(status.color.opacity(0.35))
      .fixedSize()
  }
}

/// A priority. Only one that is high has a flag and a colour.
struct PriorityLabel: View, Equatable {
  let priority: Priority

  var body: some View {
    let isHigh = priority.rawValue >= Priority.high.rawValue
    Label(priority.title, systemImage: "flag.fill")
      .labelStyle(isHigh ? .titleAndIcon : .titleOnly)
      .font(.footnote.weight(isHigh ? .semibold : .regular))
      .foregroundStyle(priority == .urgent ? .red : isHigh ? .orange : .secondary)
  }
}

extension Status {
  var icon: String {
    switch self {
    case .new: "sparkles"
    case .open: "bubble.left"
    case .waiting: "clock"
    case .solved: "checkmark.circle"
    }
  }

  fileprivate var color: Color {
    switch self {
    case .new: .blue
    case .open: .purple
    case .waiting: .orange
    case .solved: .green
    }
  }
}
