import Weft

/// A status or a priority, in its colour.
struct Badge: View, Equatable {
  private let title: String
  private let classes: String

  init(_ status: Status) {
    (title, classes) = (status.title, "status \(status.slug)")
  }

  init(_ priority: Priority) {
    (title, classes) = (priority.title, "priority \(priority.title.lowercased())")
  }

  var body: some View { span(.class(classes)) { title } }
}
