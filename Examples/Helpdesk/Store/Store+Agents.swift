extension Store {
  func agents() throws -> [Agent] {
    try database.rows("SELECT id, name FROM agents ORDER BY name") { Agent($0, from: 0) }
  }

  func agent(_ id: Agent.ID) throws -> Agent? {
    try database.rows("SELECT id, name FROM agents WHERE id = \(id)") { Agent($0, from: 0) }.first
  }

  func passwordHash(of id: Agent.ID) throws -> String? {
    try database.rows("SELECT password_hash FROM agents WHERE id = \(id)") { $0.text(0) }.first
  }
}

extension Agent {
  /// Reads an id and a name, from this column on.
  init(_ row: Row, from column: Int32) {
    self.init(id: row.text(column), name: row.text(column + 1))
  }
}
