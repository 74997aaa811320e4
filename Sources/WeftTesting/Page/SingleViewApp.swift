/// Serves one view, which only the test's own scheduler ever touches.
struct SingleViewApp<Content: View>: App {
  private var content: Confined<Content?>

  init() {
    content = Confined(nil)
  }

  init(_ content: Content) {
    self.content = Confined(content)
  }

  var title: String { "" }

  var routes: some Routes {
    Page("/*") {
      guard let view = content.value else { throw HTTPError(.notFound) }
      return view
    }
  }
}
