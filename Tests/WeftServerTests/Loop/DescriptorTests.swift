import Foundation
import Testing

@testable import WeftServer

struct DescriptorTests {
  @Test func aWriteThatStopsHalfwayNamesItsCause() throws {
    var ends: [Int32] = [-1, -1]
    try #require(pipe(&ends) == 0)
    defer { close(ends[0]) }
    let writer = try Descriptor(ends[1])
    // The pipe takes what fits and refuses the rest, as a disk that fills up does.
    try #require(fcntl(writer.number, F_SETFL, O_NONBLOCK) == 0)
    #expect(throws: SystemError(code: EAGAIN)) {
      try writer.writeAll(ArraySlice(repeating: 0, count: 4 << 20))
    }
  }
}
