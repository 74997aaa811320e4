/// Which todos the list shows.
enum TodoFilter: String, CaseIterable {
  case all = "All"
  case active = "Active"
  case completed = "Completed"

  var path: String { self == .all ? "/todos" : "/todos/\(rawValue.lowercased())" }

  func includes(_ todo: Todo) -> Bool {
    switch self {
    case .all: true
    case .active: !todo.isCompleted
    case .completed: todo.isCompleted
    }
  }
}
