/// The generated accounts that a new database starts with.
enum Demo {
  static let agents = (1...6).map { Agent(id: "agent\($0)", name: "Agent \($0)") }
  static let password = "helpdesk-demo"
}
