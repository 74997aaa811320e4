import WeftCore
import WeftHTML

/// How far a source has got, and the row that tells the visitor so.
struct Pager: View {
  enum Phase {
    case loading, idle, failed, finished
  }

  let phase: Phase
  let loadMore: () -> Void

  var body: some View {
    if phase != .finished {
      div(.class("weft-pager"), .role("status")) {
        if phase == .failed {
          span { "Could not load more." }
          Button("Try again") { loadMore() }
        } else {
          "Loading…"
        }
      }
    }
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
