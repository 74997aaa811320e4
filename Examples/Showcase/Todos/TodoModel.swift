/// The list and its rules, which know nothing of views.
struct TodoModel: Codable {
  var todos: [Todo] = []
  private var lastID = 0

  var activeCount: Int { todos.count { !$0.isCompleted } }
  var hasCompleted: Bool { todos.contains(where: \.isCompleted) }

  /// Adds a todo, unless `text` is blank.
  mutating func add(_ text: String) {
    guard let title = Self.title(from: text) else { return }
    lastID += 1
    todos.append(Todo(id: lastID, title: title))
  }

  /// Changes a todo's title. Blank text removes the todo.
  mutating func rename(_ id: Todo.ID, to text: String) {
    guard let title = Self.title(from: text) else { return remove(id) }
    if let index = todos.firstIndex(where: { $0.id == id }) { todos[index].title = title }
  }

  mutating func remove(_ id: Todo.ID) {
    todos.removeAll { $0.id == id }
  }

  mutating func markAll(completed: Bool) {
    for index in todos.indices { todos[index].isCompleted = completed }
  }

  mutating func clearCompleted() {
    todos.removeAll(where: \.isCompleted)
  }

  /// The text without the white space around it, or nil if that leaves nothing.
  private static func title(from text: String) -> String? {
    guard let last = text.lastIndex(where: { !$0.isWhitespace }) else { return nil }
    return String(text[...last].drop(while: \.isWhitespace))
  }
}
