import Testing
import WeftTesting

@Suite struct PatchLogReadingTests {
  private static let header = #"{"weftLog":1,"url":"/","start":0}"#

  private func read(_ text: String) throws(PatchLogError) -> PatchLog {
    try PatchLog(parsing: Array(text.utf8), name: "visit.jsonl")
  }

  private func complaint(about text: String) -> String? {
    #expect(throws: PatchLogError.self) { try read(text) }?.description
  }

  @Test func aMessyFileReadsLikeACleanOne() async throws {
    let log = try await LoggedList.log()
    let lines = String(decoding: log.bytes, as: UTF8.self).split(separator: "\n")
    for start in ["", "\u{FEFF}", "\u{FEFF}\r\n"] {
      for separator in ["\n", "\r\n", "\r", "\n\n \t\r\n"] {
        for end in ["", separator] {
          #expect(try read(start + lines.joined(separator: separator) + end) == log)
        }
      }
    }
  }

  @Test func aLogCanBeCutOffAtAnyByteOfItsLastLine() async throws {
    let log = try await LoggedList.log()
    let (bytes, last) = (log.bytes, try #require(log.entries.last).bytes)
    for missing in 2..<last.count {
      let cut = try PatchLog(parsing: bytes.dropLast(missing), name: "cut")
      #expect(cut.isTruncated && cut.entries == log.entries.dropLast(), "\(missing) bytes short")
      #expect(cut.transcript.hasSuffix("The log is cut off here."))
    }
  }

  @Test(arguments: [
    ("oops", "the line is not valid JSON"),
    (#"{"t":0,"wake:1}"#, "the line is not valid JSON"),
    (#"{"wake":1}"#, #""t" is missing"#),
    (#"{"t":-1,"wake":1}"#, #""t" is out of range"#),
    (#"{"t":9223372036854775807,"wake":1}"#, #""t" is out of range"#),
    (#"{"t":"0","wake":1}"#, "t has a value that is not allowed there"),
    (#"{"t":0}"#, "a line needs exactly one of"),
    (#"{"t":0,"read":0,"saw":"1","from":"shared Int"}"#, "a line needs exactly one of"),
    (#"{"t":0,"got":"1","path":"@receive"}"#, #""from" is missing"#),
    (#"{"t":0,"down":[1,0,[99]]}"#, "down[2][0] has a value that is not allowed there"),
    (#"{"t":0,"down":[1,0,[0,7,"x"]]}"#, "the frame does not fit the page: there is no node 7"),
    (#"{"t":0,"down":[1,0,[1,0," a","x"]]}"#, #"the frame does not fit the page: " a" is not a"#),
    (#"{"t":0,"down":[2,0]}"#, "frame 1 is due, not 2; a line is lost or repeated"),
    (#"{"t":0,"down":[1,0,[4,0]]}"#, "the frame does not fit the page: nodes 0 to 0"),
    (#"{"t":0,"down":[1,0,[2,0,0,5,[]]]}"#, "the frame does not fit the page: a template is not"),
    (
      #"{"t":0,"down":[1,0,[2,0,0,{"id":0,"parts":[9223372036854775807]}]]}"#,
      "the frame does not fit the page: a mount lacks an instance"
    ),
  ])
  func aDamagedLineIsNamed(_ line: String, cause: String) throws {
    for rest in ["\n", "\n" + #"{"t":0,"wake":1}"#] {
      let message = try #require(complaint(about: "\(Self.header)\r\n\n\(line)\(rest)"))
      #expect(message.hasPrefix("visit.jsonl:3: \(cause)"))
    }
  }

  @Test func aFileThatIsNoLogOfOursIsRefused() {
    #expect(complaint(about: " \n") == "visit.jsonl: it is empty")
    #expect(complaint(about: "<html>")?.hasPrefix("visit.jsonl:1: this is not the header") == true)
    #expect(
      complaint(about: #"{"weftLog":3,"anything":[]}"#)
        == "visit.jsonl:1: the log has format version 3, and this Weft reads up to 2; update Weft")
  }

  @Test func deepNestingIsAnError() {
    let brackets = String(repeating: "[", count: 20_000) + String(repeating: "]", count: 20_000)
    #expect(
      complaint(about: Self.header + "\n" + #"{"t":0,"down":\#(brackets)}"#)
        == "visit.jsonl:2: the line is not valid JSON")
    #expect(complaint(about: nested(3000))?.hasSuffix("it nests too deeply") == true)
  }

  @Test func theDeepestPageThatReadsCanBeShown() throws {
    let log = try read(nested(998))
    #expect(try log.html().hasSuffix("</b></b></body></html>"))
    #expect(log.transcript.contains("<b></b>"))
  }

  @Test func aTemplateCannotMultiplyWithoutLimit() throws {
    let frame = try Frame(parsing: Array(#"[1,0,[2,0,0,{"id":0,"parts":["a","b"]},[],[]]]"#.utf8))
    try MemoryDOM(capacity: 7).apply(frame)
    #expect(throws: MemoryDOM.Mismatch.self) { try MemoryDOM(capacity: 6).apply(frame) }
  }

  @Test(arguments: [-1, 4, .max]) func aStepThatDoesNotExistIsAnError(_ step: Int) async throws {
    let log = try await LoggedList.log()
    let error = #expect(throws: PatchLogError.self) { try log.html(atStep: step) }
    #expect(error?.description == "there is no step \(step); the steps are 0 to 3")
  }

  @Test func theTranscriptNamesOperationsAndElements() async throws {
    let transcript = try await LoggedList.log().transcript
    #expect(
      transcript.contains(
        """
        0.000 s  input on input with "[redacted:pin]" → LoggedList@input
          step 1: no change
        0.000 s  click on button "3 rows" → LoggedList@click
          step 2
        """))
    #expect(transcript.contains("1.000 s  a timer fires\n  step 3\n"))
    #expect(transcript.contains(#"    remove li "b""#))
  }

  @Test func theTranscriptHoldsNoControlCharacters() throws {
    #expect(
      try read(#"{"weftLog":1,"url":"/\u001b[2J","start":0}"#).transcript == "Page /\u{FFFD}[2J")
  }

  /// A log of elements inside each other, each an instance in the slot of the one before.
  private func nested(_ depth: Int) -> String {
    let instances = String(repeating: "[],", count: depth - 2) + "[[0]]"
    return Self.header + "\n"
      + #"{"t":0,"down":[1,0,[2,0,0,{"id":0,"parts":[["b",[],1]]},\#(instances)]]}"#
  }
}
