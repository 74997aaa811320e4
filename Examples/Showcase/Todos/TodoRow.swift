import Weft

/// One todo, which turns into a text field while it is edited.
struct TodoRow: View {
  @Binding var todo: Todo
  let rename: (String) -> Void
  let remove: () -> Void

  /// The text being edited, or nil when the row is not.
  @State private var draft: String?

  var body: some View {
    li(.class("completed", if: todo.isCompleted), .class("editing", if: draft != nil)) {
      if let draft {
        input(.class("edit"), .value(draft), .aria("label", "Edit todo"), .autofocus())
          .on(.input) { self.draft = $0.value }
          .on(.keyDown(.enter), perform: save)
          .on(.blur, perform: save)
          .on(.keyDown(.escape)) { self.draft = nil }
      } else {
        input(
          .class("toggle"), .type(.checkbox), .checked(todo.isCompleted),
          .aria("label", todo.title)
        )
        .on(.change) { todo.isCompleted = $0.isChecked }
        label { todo.title }.on(.doubleClick, perform: edit)
        // A keyboard cannot double-click.
        button(.class("rename"), .aria("label", "Edit \(todo.title)")).on(.click, perform: edit)
        button(.class("destroy"), .aria("label", "Delete \(todo.title)"))
          .on(.click, perform: remove)
      }
    }
  }

  private func edit() {
    draft = todo.title
  }

  private func save() {
    if let draft { rename(draft) }
    draft = nil
  }
}
