import Foundation
import Testing

@testable import WeftHTTP

struct EncodedResponseTests {
  private let date = "Date: Sun, 06 Nov 1994 08:49:37 GMT"

  private func lines(_ response: Response, to request: Request?) -> [String] {
    EncodedResponse(response, to: request, date: Date(timeIntervalSince1970: 784_111_777))
      .bytes.text.components(separatedBy: "\r\n")
  }

  @Test func ownsTheFraming() throws {
    let response = Response(
      headers: ["A": "1", "content-length": "9", "Transfer-Encoding": "chunked"],
      body: Array("hi".utf8))
    #expect(
      lines(response, to: try Request(target: "/"))
        == ["HTTP/1.1 200 OK", "A: 1", date, "Content-Length: 2", "", "hi"])
  }

  @Test func headGetsTheLengthAlone() throws {
    let head = try Request(method: .head, target: "/")
    #expect(lines(Response(body: [1, 2]), to: head).suffix(3) == ["Content-Length: 2", "", ""])
    let file = Response(file: FileRegion(range: 3..<10) { _ in nil })
    #expect(lines(file, to: head).contains("Content-Length: 7"))
    #expect(EncodedResponse(file, to: head).file == nil)
  }

  @Test(arguments: [HTTPStatus.noContent, .notModified])
  func someStatusesHaveNoBody(status: HTTPStatus) throws {
    #expect(
      lines(Response(status: status, body: [1]), to: try Request(target: "/"))
        == ["HTTP/1.1 \(status)", date, "", ""])
  }

  @Test func saysWhatBecomesOfTheConnection() throws {
    var request = try Request(target: "/")
    #expect(lines(Response(), to: nil).contains("Connection: close"))
    #expect(
      EncodedResponse(Response(headers: ["Connection": "close"]), to: request).closesConnection)
    request.version = .http10
    #expect(lines(Response(), to: request).contains("Connection: close"))
    request.headers["Connection"] = "Keep-Alive"
    #expect(lines(Response(), to: request).contains("Connection: keep-alive"))
  }
}
