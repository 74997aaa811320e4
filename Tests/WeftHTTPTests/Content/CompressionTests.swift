import CWeftZlib
import Testing
import WeftHTTP

private let page = String(repeating: "<p>Hello</p>", count: 100)

private func request(_ headers: HTTPHeaders) throws -> Request {
  try Request(target: "/", headers: headers)
}

private func gunzip(_ bytes: [UInt8]) -> [UInt8]? {
  var output = [UInt8](repeating: 0, count: 1 << 18)
  var stream = z_stream()
  inflateInit2_(&stream, MAX_WBITS + 16, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size))
  defer { inflateEnd(&stream) }
  let status = bytes.withUnsafeBufferPointer { input in
    output.withUnsafeMutableBufferPointer { output in
      (stream.next_in, stream.avail_in) = (input.baseAddress, uInt(input.count))
      (stream.next_out, stream.avail_out) = (output.baseAddress, uInt(output.count))
      return inflate(&stream, Z_FINISH)
    }
  }
  return status == Z_STREAM_END ? Array(output.prefix(Int(stream.total_out))) : nil
}

struct CompressionTests {
  @Test(arguments: [0, 1, 100_000]) func incompressibleBytesSurviveGzip(count: Int) {
    var generator = SeededGenerator(seed: 2)
    let bytes = (0..<count).map { _ in UInt8(truncatingIfNeeded: generator.next()) }
    #expect(gunzip(Gzip.compress(bytes)) == bytes)
  }

  @Test(arguments: [
    ("gzip", true), ("br, GZip ; q=0.5", true), ("*", true), ("", false), ("br", false),
    ("gzip;q=0", false), ("*, gzip; Q=0.000", false), ("*;q=0", false), (";,;", false),
  ])
  func honoursAcceptEncoding(header: String, isGzipped: Bool) throws {
    let response = Response.html(unsafe: page).compressed(
      for: try request(["Accept-Encoding": header]))
    #expect(response.headers["Vary"] == "Accept-Encoding")
    #expect(response.headers["Content-Encoding"] == (isGzipped ? "gzip" : nil))
    #expect((isGzipped ? gunzip(response.body) : response.body)?.text == page)
  }

  @Test func leavesAloneWhatWouldNotGain() throws {
    let body = Array(page.utf8)
    for response in [
      .html(unsafe: "<p>Small</p>"),
      Response(headers: ["Content-Type": "image/png"], body: body),
      Response(headers: ["Content-Type": "text/html", "Content-Encoding": "br"], body: body),
    ] {
      let result = response.compressed(for: try request(["Accept-Encoding": "gzip"]))
      #expect(result.body == response.body && result.headers == response.headers)
    }
  }

  @Test func extendsVaryAndWeakensTheEntityTag() throws {
    var response = Response.html(unsafe: page)
    response.headers["Vary"] = "Cookie"
    response.headers["ETag"] = #""1""#
    response = response.compressed(for: try request(["Accept-Encoding": "gzip"]))
    #expect(response.headers["Vary"] == "Cookie, Accept-Encoding")
    #expect(response.headers["ETag"] == #"W/"1""#)
  }

  @Test func anAssetIsNegotiatedAndRevalidated() throws {
    let asset = Asset(bytes: Array(page.utf8), contentType: "text/html", cacheControl: "no-cache")
    #expect(asset.response(to: try request([:])).body.text == page)
    let gzipped = asset.response(to: try request(["Accept-Encoding": "gzip"]))
    #expect(gunzip(gzipped.body)?.text == page)

    let tag = try #require(gzipped.headers["ETag"])
    let cached = asset.response(to: try request(["If-None-Match": #""other", \#(tag)"#]))
    #expect(cached.status == .notModified && cached.body.isEmpty)
    #expect(
      cached.headers == ["ETag": tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"])
    #expect(asset.response(to: try request(["If-None-Match": #""other""#])).status == .ok)
    #expect(Asset(bytes: [], contentType: "", cacheControl: "").hash == "e3b0c44298fc1c14")
  }
}
