/// The demos, as the navigation and the index list them.
enum Demo: String, CaseIterable {
  case counter, clock, todos, table, form, upload, interop, gallery, list, wizard, chat
  case languages
  case dashboard, assistant

  var path: String { "/\(rawValue)" }

  var title: String {
    switch self {
    case .counter: "Counter"
    case .clock: "Clock"
    case .todos: "Todos"
    case .table: "Table"
    case .form: "Form"
    case .upload: "Upload"
    case .interop: "Interop"
    case .gallery: "Gallery"
    case .list: "List"
    case .wizard: "Wizard"
    case .chat: "Chat"
    case .languages: "Languages"
    case .dashboard: "Dashboard"
    case .assistant: "Assistant"
    }
  }

  var summary: String {
    switch self {
    case .counter: "The number lives on the server. Each tab has its own."
    case .languages: "One page in three languages, with plurals, dates and money."
    case .clock: "A task on the server pushes the time. The page never asks."
    case .todos: "Add, edit, tick and filter, with forms, focus and keys."
    case .table: "Thousands of keyed rows. Only what changes is sent."
    case .form: "Every kind of field, bound to a model and checked as you go."
    case .upload: "Files stream to disk, with progress, limits and a way back down."
    case .interop: "A dialog, a transition, and a chart that JavaScript draws."
    case .gallery: "Stacks, controls, lists and shapes, with no HTML and no CSS."
    case .list: "A hundred thousand rows. Only those in sight exist."
    case .wizard: "A flow of several steps, made of logic that has no markup."
    case .chat: "Messages and presence, shared by every tab on every node."
    case .dashboard: "Charts that the server draws. A new point is a small patch."
    case .assistant: "An answer in Markdown, streamed a token at a time."
    }
  }

  /// The part of Weft that the demo is about.
  var feature: String {
    switch self {
    case .counter: "@State"
    case .clock: ".task"
    case .languages: "Text"
    case .todos: "@Binding"
    case .table: "ForEach"
    case .form: ".bind"
    case .gallery: "WeftUI"
    case .list: ".lazy"
    case .wizard: "Logic"
    case .chat: "Topic"
    case .dashboard: "Chart"
    case .assistant: "Markdown"
    case .upload: "@Uploads"
    case .interop: ".hook"
    }
  }
}
