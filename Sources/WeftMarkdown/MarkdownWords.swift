/// All the words that this module shows to visitors. Screen readers say them for a task's box.
enum MarkdownWords {
  static let done = "Done"
  static let notDone = "Not done"
}
