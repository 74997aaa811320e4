import Weft

/// What a visitor sees when a request fails.
struct ProblemPage: View {
  let error: HTTPError

  var body: some View {
    SiteHeader()
    main(.class("problem")) {
      p(.class("status")) { "\(error.status.code)" }
      h1 { error.status.reason }
      p { explanation }
      a(.class("button primary"), .href("/")) { "Back to the demos" }
    }
  }

  private var explanation: String {
    if error.message != error.status.reason { return error.message }
    return error.status == .notFound
      ? "There is no page at this address." : "The server could not answer this request."
  }
}
