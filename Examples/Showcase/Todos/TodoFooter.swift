import Weft

/// The count, the filters and the button that clears completed todos.
struct TodoFooter: View {
  @Binding var model: TodoModel
  let selected: TodoFilter

  var body: some View {
    footer(.class("footer")) {
      span(.class("todo-count")) {
        strong { "\(model.activeCount)" }
        model.activeCount == 1 ? " item left" : " items left"
      }
      ul(.class("filters")) {
        ForEach(TodoFilter.allCases, id: \.self) { filter in
          let isSelected = filter == selected
          li {
            a(
              .href(filter.path), .class("selected", if: isSelected),
              .aria("current", "\(isSelected)")
            ) {
              filter.rawValue
            }
          }
        }
      }
      if model.hasCompleted {
        button(.class("clear-completed")) { "Clear completed" }
          .on(.click) { model.clearCompleted() }
      }
    }
  }
}
