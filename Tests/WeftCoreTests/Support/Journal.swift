import Testing
import WeftTesting

/// What the views under test did, in order.
final class Journal: Equatable {
  private var entries: [String] = []

  static func == (lhs: Journal, rhs: Journal) -> Bool { lhs === rhs }

  func add(_ entry: String) { entries.append(entry) }

  /// Notes that a body ran.
  func render(_ name: String) -> EmptyView {
    add(name)
    return EmptyView()
  }

  func take() -> [String] {
    defer { entries = [] }
    return entries
  }
}

struct Oops: Error, Equatable {}

/// A button that shows how often it was clicked.
struct Tally: View {
  let id: String
  @State var count = 0

  var body: some View {
    button(.id(id)) { "\(id)=\(count)" }.on(.click) { count += 1 }
  }
}

/// Shows content for each of `values` in turn, on a click of `#next`.
struct Stages<Value, Content: View>: View {
  let values: [Value]
  let content: (Value) -> Content
  @State private var index = 0

  init(_ values: Value..., @ViewBuilder content: @escaping (Value) -> Content) {
    self.values = values
    self.content = content
  }

  var body: some View {
    content(values[index])
    hr(.id("next")).on(.click) { index += 1 }
  }
}

/// Runs `work`, which must fail the test with a message that holds `parts`.
func expectFailure(
  _ parts: String..., sourceLocation: SourceLocation = #_sourceLocation,
  work: () async throws -> Void
) async {
  await withKnownIssue(sourceLocation: sourceLocation) {
    try? await work()
  } matching: { issue in
    parts.allSatisfy("\(issue.comments)".contains)
  }
}
