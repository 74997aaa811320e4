/// How far a source has got, and the row that tells the visitor so.
struct Pager: View {
  enum Phase {
    case loading, idle, failed, finished
  }

  let phase: Phase
  let loadMore: () -> Void
  /// Tells the source that a lazy container has come or gone. Nil in the source's own row, which
  /// has no container to say when the end is near.
  var didAttach: ((Bool) -> Void)?
  @Environment(\.self) var environment

  var body: some View {
    Group {
      if phase != .finished {
        div(.class("weft-pager"), .role("status")) {
          if phase == .failed {
            span { environment.own("Could not load more.") }
            Button(.own("Try again")) { loadMore() }
          } else if didAttach == nil {
            // Both phases use one button, so that it keeps the focus.
            Button(phase == .idle ? .own("Load more") : .own("Loading…")) { loadMore() }
          } else {
            environment.own("Loading…")
          }
        }
      }
    }
    .onAppear { didAttach?(true) }
    .onDisappear { didAttach?(false) }
  }
}

/// A collection that more elements can be loaded into.
protocol Paged {
  var pager: Pager { get }
}

extension IndexedRows {
  var pager: Pager? { (rowData as? any Paged)?.pager }

  /// The number of rows, unless more may yet be loaded.
  var knownCount: Int? { (pager?.phase ?? .finished) == .finished ? rowCount : nil }
}
