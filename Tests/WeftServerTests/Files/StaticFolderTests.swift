import Foundation
import Testing
import WeftHTTP

@testable import WeftServer

final class StaticFolderTests {
  private let base = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
  private let folder: StaticFolder

  init() throws {
    folder = StaticFolder(path: base.appending(path: "public").path)
    try write("secret", to: "../public-not/secret.txt")
    try write("secret", to: ".env")
    try write("<h1>Docs</h1>", to: "docs/index.html")
  }

  deinit { try? FileManager.default.removeItem(at: base) }

  private func location(_ name: String) -> URL {
    base.appending(path: "public/" + name).standardized
  }

  private func write(_ text: String, to name: String) throws {
    try FileManager.default.createDirectory(
      at: location(name).deletingLastPathComponent(), withIntermediateDirectories: true)
    try Data(text.utf8).write(to: location(name))
  }

  private func link(_ name: String, to destination: String) throws {
    try FileManager.default.createSymbolicLink(
      atPath: location(name).path, withDestinationPath: destination)
  }

  private func get(
    _ target: String, method: HTTPMethod = .get, _ headers: HTTPHeaders = [:]
  ) throws -> Response? {
    let request = try Request(method: method, target: target, headers: headers)
    return folder.response(to: request, segments: request.pathSegments)
  }

  @Test(arguments: [
    ("a b.CSS", "text/css; charset=utf-8"), ("a.b.Png", "image/png"),
    (".well-known/json", "application/octet-stream"),
  ])
  func servesAFileWithItsType(name: String, contentType: String) throws {
    try write("content", to: name)
    let response = try get("/" + name.replacing(" ", with: "%20"))
    #expect(response?.bodyText == "content")
    #expect(response?.headers["Content-Type"] == contentType)
  }

  @Test func servesAnIndexAndLinksThatStayInside() throws {
    try link("manual", to: "docs")
    for target in ["/docs", "/docs/", "/manual/index.html"] {
      #expect(try get(target)?.bodyText == "<h1>Docs</h1>")
    }
    #expect(try get("/docs", method: .post)?.status == .methodNotAllowed)
  }

  @Test(arguments: [
    "/", "/missing", "/docs/index.html/x", "/.env", "/%2eenv", "/docs/../.env", "/pipe", "/loop",
    "/../public-not/secret.txt", "/%2e%2e/public-not/secret.txt", "/docs%2f..%2f.env",
    "/file-link", "/folder-link/secret.txt", "/hidden-link", "/linked-index",
    "/%2E%2E%2Fpublic-not%2Fsecret.txt", "/%252e%252e/public-not/secret.txt", "/absolute-link",
    "/..%5cpublic-not%5csecret.txt", "/.well-known/../../public-not/secret.txt",
    "//../public-not/secret.txt", "/..%CC%81/public-not/secret.txt",
    "/parent/public-not/secret.txt",
  ])
  func servesNothingElse(target: String) throws {
    try link("file-link", to: "../public-not/secret.txt")
    try link("folder-link", to: "../public-not")
    try link("hidden-link", to: ".env")
    try link("absolute-link", to: location("../public-not/secret.txt").path)
    try link("parent", to: "..")
    try write("", to: ".well-known/other")
    try link("loop", to: "loop")
    try write("", to: "linked-index/other")
    try link("linked-index/index.html", to: "../file-link")
    #expect(mkfifo(location("pipe").path, 0o600) == 0)
    #expect(try get(target) == nil)
  }

  @Test(arguments: ["a.txt", "a.png"]) func revalidatesUntilTheFileChanges(name: String) throws {
    try write("one", to: name)
    let tag = try #require(try get("/" + name)?.headers["ETag"])
    #expect(try get("/" + name, ["If-None-Match": tag])?.status == .notModified)
    try write("three", to: name)
    #expect(try get("/" + name, ["If-None-Match": tag])?.bodyText == "three")
  }

  @Test func followsTheLinksOfAConfigMap() throws {
    try write("body {}", to: "..2030_01_01/app.css")
    try link("..data", to: "..2030_01_01")
    try link("app.css", to: "..data/app.css")
    #expect(try get("/app.css")?.body == Array("body {}".utf8))
    #expect(try get("/..data/app.css") == nil)
  }

  @Test(arguments: [10, 5 << 20]) func aFileWithTheSameSizeAndTimeHasAnotherTag(size: Int)
    async throws
  {
    var tags: Set<String?> = []
    for letter in ["a", "b"] {
      try await Task.sleep(for: .milliseconds(20))
      try write(String(repeating: letter, count: size), to: "a.png")
      try FileManager.default.setAttributes(
        [.modificationDate: Date(timeIntervalSince1970: 1)], ofItemAtPath: location("a.png").path)
      tags.insert(try get("/a.png")?.headers["ETag"])
    }
    #expect(tags.count == 2)
  }

  @Test func gzipsText() throws {
    let text = String(repeating: "text ", count: 200)
    try write(text, to: "a.js")
    let response = try get("/a.js", ["Accept-Encoding": "gzip"])
    #expect(response?.headers["Content-Encoding"] == "gzip")
    #expect(response?.body == Gzip.compress(Array(text.utf8)))
  }

  @Test(arguments: [("a.txt", 100), ("a.mp4", 100), ("a.mp4", 20_000)])
  func servesARangeUntilTheFileChanges(name: String, tens: Int) throws {
    try write(String(repeating: "0123456789", count: tens), to: name)
    var headers: HTTPHeaders = ["Range": "bytes=12-14", "Accept-Encoding": "gzip"]
    headers["If-Range"] = try #require(try get("/" + name, headers)?.headers["ETag"])
    let part = try #require(try get("/" + name, headers))
    #expect(part.status.code == 206 && part.headers["Accept-Ranges"] == "bytes")
    #expect(part.headers["Content-Range"] == "bytes 12-14/\(tens * 10)")
    #expect((part.file.flatMap { $0.read($0.range) } ?? part.body) == Array("234".utf8))

    try write("another", to: name)
    #expect(try get("/" + name, headers)?.bodyText == "another")
    #expect(try get("/" + name, ["Range": "bytes=12-14"])?.status.code == 416)
  }

  @Test func streamsALargeFile() throws {
    try write(String(repeating: "0123456789", count: 20_000), to: "a.mp4")
    let file = try #require(try get("/a.mp4")?.file)
    #expect(file.range == 0..<200_000)
    #expect(file.read(199_997..<200_000) == Array("789".utf8))
    try write("shrunk", to: "a.mp4")
    #expect(file.read(0..<10) == nil)
  }
}
