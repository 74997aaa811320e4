import Weft

/// Searches as the agent types.
struct SearchField: View {
  @QueryParameter("q") private var search = ""
  @QueryParameter("page") private var page = 1

  var body: some View {
    let text = Binding(get: { search }, set: { (search, page) = ($0, 1) })
    input(
      .class("search"), .type(.search), .aria("label", "Search"), .attribute("maxlength", "200"),
      .placeholder("Words, a customer or #number")
    )
    .bind(text.paced(.debounce(.milliseconds(200))))
  }
}
