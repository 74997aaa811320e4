/// The handlers for events of a page as a whole. Most pages have one, and a dictionary for it would
/// take twice the memory.
package struct PageHandlers {
  private var entries: [(event: String, handler: Handler)] = []

  package var events: [String] { entries.map(\.event) }

  package subscript(event: String) -> Handler? {
    get { entries.first { $0.event == event }?.handler }
    set {
      entries.removeAll { $0.event == event }
      if let newValue { entries.append((event, newValue)) }
    }
  }
}
