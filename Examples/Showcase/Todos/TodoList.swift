import Weft

/// A to-do list that behaves as TodoMVC specifies. Each browser has its own.
struct TodoList: Component {
  var filter = TodoFilter.all
  @AppStorage("todos") var state = TodoModel()

  var body: some View {
    section(.class("card todoapp")) {
      form {
        input(
          .class("new-todo"), .name("title"), .placeholder("What needs to be done?"),
          .aria("label", "New todo"), .autocomplete("off"), .autofocus())
      }
      // The browser empties the field itself, so the next todo can be typed without waiting.
      .on(.submit.resettingForm()) { fields in setState { $0.add(fields["title"] ?? "") } }

      if !state.todos.isEmpty {
        list
        TodoFooter(model: $state, selected: filter)
      }
    }
    p(.class("hint")) { "Press Enter to add a todo. Double-click one to edit it." }
  }

  private var list: some View {
    section(.class("main")) {
      input(
        .class("toggle-all"), .type(.checkbox), .checked(state.activeCount == 0),
        .aria("label", "Mark all as complete")
      )
      .on(.change) { box in setState { $0.markAll(completed: box.isChecked) } }

      ul(.class("todo-list")) {
        ForEach($state.todos) { $todo in
          if filter.includes(todo) {
            TodoRow(
              todo: $todo,
              rename: { text in setState { $0.rename(todo.id, to: text) } },
              remove: { setState { $0.remove(todo.id) } })
          }
        }
      }
    }
  }
}
