import Weft

struct ProblemPage: View {
  let error: HTTPError

  var body: some View {
    main(.class("solo card")) {
      h1 { error.status.reason }
      if error.message != error.status.reason { p { error.message } }
      Link("Back to the tickets", destination: "/tickets")
    }
  }
}
