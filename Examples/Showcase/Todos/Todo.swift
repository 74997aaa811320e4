/// One thing to do.
struct Todo: Codable, Identifiable {
  let id: Int
  var title: String
  var isCompleted = false
}
