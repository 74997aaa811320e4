/// The demos, as the navigation and the index list them.
enum Demo: String, CaseIterable {
  case counter, clock, todos, table

  var path: String { "/\(rawValue)" }

  var title: String {
    switch self {
    case .counter: "Counter"
    case .clock: "Clock"
    case .todos: "Todos"
    case .table: "Table"
    }
  }

  var summary: String {
    switch self {
    case .counter: "The number lives on the server. Each tab has its own."
    case .clock: "A task on the server pushes the time. The page never asks."
    case .todos: "Add, edit, tick and filter, with forms, focus and keys."
    case .table: "Thousands of keyed rows. Only what changes is sent."
    }
  }

  /// The part of Weft that the demo is about.
  var feature: String {
    switch self {
    case .counter: "@State"
    case .clock: ".task"
    case .todos: "@Binding"
    case .table: "ForEach"
    }
  }
}
