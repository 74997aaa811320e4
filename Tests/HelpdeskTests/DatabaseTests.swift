import Testing

@testable import Helpdesk

@Suite struct DatabaseTests {
  let database: Database

  init() throws {
    database = try Database(path: ":memory:")
    try database.run(script: "CREATE TABLE notes (text TEXT UNIQUE)")
  }

  @Test func interpolatedTextIsAValue() throws {
    let text = "'); DROP TABLE notes; -- ?\0é"
    try database.run("INSERT INTO notes VALUES (\(text))")
    #expect(try database.rows("SELECT text FROM notes") { $0.text(0) } == [text])
  }

  @Test func aTransactionThatFailsLeavesNothing() throws {
    let failure = #expect(throws: Database.Failure.self) {
      try database.transaction {
        for _ in 1...2 { try database.run("INSERT INTO notes VALUES ('twice')") }
      }
    }
    #expect(failure?.description.contains("UNIQUE") == true)
    #expect(try database.rows("SELECT count(*) FROM notes") { $0.int(0) } == [0])
  }
}
