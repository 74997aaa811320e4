/// An app whose views were made once, and have to be made new again for its next process.
protocol RewindingApp {
  var rewind: Confined<() -> Void> { get }
}

/// Serves one view, which only the test's own scheduler ever touches.
struct SingleViewApp<Content: View>: App, RewindingApp {
  private var content: Confined<Content?>
  private(set) var rewind = Confined {}

  init() {
    content = Confined(nil)
  }

  init(_ content: Content) {
    self.content = Confined(content)
    rewind = Confined(snapshotOfObjects(in: content))
  }

  var title: String { "" }

  var routes: some Routes {
    Page("/*") {
      guard let view = content.value else { throw HTTPError(.notFound) }
      return view
    }
  }
}
