/// Which todos the list shows.
enum TodoFilter: String, Codable, CaseIterable {
  case all = "All"
  case active = "Active"
  case completed = "Completed"

  func includes(_ todo: Todo) -> Bool {
    switch self {
    case .all: true
    case .active: !todo.isCompleted
    case .completed: todo.isCompleted
    }
  }
}
