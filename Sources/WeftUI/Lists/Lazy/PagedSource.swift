/// Loads rows a page at a time, as the visitor nears the end of the list, table or grid in it.
///
/// ```swift
/// PagedSource(id: query) { loaded in
///   try await catalog.search(query, after: loaded.last)
/// } content: { books in
///   List(books) { Text($0.title) }
/// }
/// ```
///
/// Where the rows are in no lazy container, a button after the content loads the next page.
public struct PagedSource<Element: Identifiable, Content: View>: View {
  private struct Loaded {
    let id: AnyHashable
    var elements: [Element] = []
    var keys: Set<Element.ID> = []
    var phase = Pager.Phase.loading
    var requests = 0
  }

  private let id: AnyHashable
  private let load: ([Element]) async throws -> [Element]
  private let content: (PagedRows<Element>) -> Content
  @State private var loaded: Loaded?
  /// How many lazy containers show the rows, and ask for more by themselves.
  @State(saved: false) private var containers = 0
  @Environment(\.bridge) private var bridge

  /// Creates a source that starts afresh whenever `id` changes.
  ///
  /// `load` gets the elements so far, and returns the next page. Elements that are there already
  /// are left out, and a page that adds none is the end. If it throws, the app's `report(_:)`
  /// is told, and the visitor can try again.
  public init(
    id: some Hashable = 0, load: @escaping (_ loaded: [Element]) async throws -> [Element],
    @ViewBuilder content: @escaping (PagedRows<Element>) -> Content
  ) {
    self.id = id
    self.load = load
    self.content = content
  }

  /// The content, with the rows that have arrived.
  public var body: some View {
    let current = current
    let pager = Pager(phase: current.phase, loadMore: loadMore) { containers += $0 ? 1 : -1 }
    content(PagedRows(elements: current.elements, pager: pager)).authored()
      .task(id: [id, AnyHashable(current.requests)]) { try await loadPage() }
    // Until the first answer, a container may have yet to appear.
    if containers == 0, current.phase != .loading || current.requests > 0 {
      Pager(phase: current.phase, loadMore: loadMore).undecorated()
    }
  }

  private var current: Loaded { loaded.flatMap { $0.id == id ? $0 : nil } ?? Loaded(id: id) }

  private func loadMore() {
    var next = current
    guard next.phase == .idle || next.phase == .failed else { return }
    next.phase = .loading
    next.requests += 1
    loaded = next
  }

  private func loadPage() async throws {
    guard !Task.isCancelled, current.phase == .loading else { return }
    // The rows of an earlier query go at once, in case it comes back before this one is answered.
    if loaded?.id != id { loaded = current }
    var next = current
    var page: [Element]?
    do { page = try await load(next.elements) } catch {
      // A redirect has to reach the page.
      if error is any ControlFlowError { throw error }
      if !Task.isCancelled, !(error is CancellationError) { bridge?.tree?.report(shown: error) }
    }
    guard !Task.isCancelled else { return }
    let added = (page ?? []).filter { next.keys.insert($0.id).inserted }
    next.elements += added
    next.phase = page == nil ? .failed : added.isEmpty ? .finished : .idle
    loaded = next
  }
}

extension PagedSource: BuiltInView {
  package static var pathStep: String { "PagedSource" }
}

/// The elements that a ``PagedSource`` has loaded. A list or table that is given them is lazy.
public struct PagedRows<Element>: RandomAccessCollection, Paged {
  let elements: [Element]
  let pager: Pager

  /// Always 0.
  public var startIndex: Int { 0 }
  /// The number of elements so far.
  public var endIndex: Int { elements.count }

  /// The element at a position.
  public subscript(position: Int) -> Element { elements[position] }
}
