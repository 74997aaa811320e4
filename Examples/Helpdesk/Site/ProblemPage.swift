import Weft

struct ProblemPage: View {
  let error: HTTPError

  var body: some View {
    ContentUnavailableView {
      Label {
        Text(error.status.reason).font(.title3).accessibilityHeading(.h1)
      } icon: {
        Image(systemName: "exclamationmark.triangle")
      }
    } description: {
      if error.message != error.status.reason { Text(error.message) }
    } actions: {
      Link("Back to the tickets", destination: "/tickets").buttonStyle(.bordered)
    }
    .attributes(.role("main"))
  }
}
