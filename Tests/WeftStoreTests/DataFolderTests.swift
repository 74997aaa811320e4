import Foundation
import Testing

@testable import Weft

struct DataFolderTests {
  private let surroundings = Surroundings()
  private let folder: TemporaryFolder
  private let data: DataFolder

  init() throws {
    folder = try TemporaryFolder()
    data = try DataFolder(given: folder.path + "/var/shop/", for: Self.self)
  }

  private func start(secret: String? = nil) async throws -> any SessionStore {
    var environment = AppEnvironment()
    environment.log = Log { [surroundings] in surroundings.write($0.text) }
    try await environment.sealSessionStore(secret: secret, data: data)
    return try #require(environment.sessionStore)
  }

  @Test func stateOutlastsAStartWithNoSecretGiven() async throws {
    try await start().set(["a": [1]], as: nil)
    #expect(try await start().read("tab") == ["a": [1]])
    #expect(try await start(secret: "another").read("tab") == [:])
    #expect(surroundings.lines == [])
    for (name, mode) in [("", 0o700), ("secret", 0o600)] {
      let attributes = try FileManager.default.attributesOfItem(atPath: data.path + name)
      #expect(attributes[.posixPermissions] as? Int == mode)
    }
    #expect(try String(contentsOfFile: data.path + ".gitignore", encoding: .utf8) == "*\n")
  }

  @Test func startsAtOnceAgreeOnTheSecret() async throws {
    let secrets = try await withThrowingTaskGroup(of: String.self) { [data] group in
      for _ in 0..<8 { group.addTask { try await offload { try data.secret() } } }
      return try await group.reduce(into: Set<String>()) { $0.insert($1) }
    }
    #expect(secrets.map(\.count) == [43])
  }

  @Test func aSecretFileIsTrimmedAndABlankOneReplaced() throws {
    try data.make()
    try " by hand\r\n".write(toFile: data.path + "secret", atomically: false, encoding: .utf8)
    #expect(try data.secret() == "by hand")
    try "\n".write(toFile: data.path + "secret", atomically: false, encoding: .utf8)
    #expect(try data.secret().count == 43)
  }

  @Test(arguments: [nil, "given"])
  func aFolderThatCannotBeMadeIsLoggedAndDoneWithout(secret: String?) async throws {
    try Data().write(to: URL(filePath: folder.path + "/var"))
    let store = try await start(secret: secret)
    try await store.set(["a": [1]], as: nil)
    #expect(try await store.read("tab") == ["a": [1]])
    #expect(surroundings.lines.map { $0.contains("Cannot make \(data.path)") } == [true])
  }
}
