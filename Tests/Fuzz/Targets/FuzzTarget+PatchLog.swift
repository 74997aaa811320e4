import WeftLive
import WeftLog

extension FuzzTarget {
  /// A log that is read can be shown, is safe to print, and is read again from what it writes.
  static let patchLog = FuzzTarget(
    name: "patch-log",
    seeds: {
      let logs: [[UInt8]] = try visits().map { visit in
        let tab = try FuzzedTab()
        for message in visit { try tab.receive(Array(message.utf8)[...]) }
        try tab.finish()
        return tab.log.bytes
      }
      return [Array(smallLog.utf8), logs[0], logs[5]]
    },
    check: { bytes in
      guard let log = try? PatchLog(parsing: bytes, name: "input") else { return false }
      try require(
        !log.transcript.unicodeScalars.contains {
          $0.properties.generalCategory == .control && $0 != "\n"
        }, "a transcript has no control characters")
      if log.stepCount > 0 { _ = try log.html() }
      let again = try PatchLog(parsing: log.bytes, name: "copy")
      try require(again.bytes == log.bytes, "a log survives being written")
      return true
    })

  /// Each kind of line, and the operations that the visits lack.
  private static let smallLog = """
    {"weftLog":1,"url":"/","start":5}
    {"t":0,"down":[1,0,[9,1,0],[2,0,0,{"id":0,"parts":[["ul",["id","a"],2]]},\
    {"id":1,"parts":[["li",["class",null],"x"]]},[1,"y"]]]}
    {"t":1,"up":[1,1,1,"input","\\u001b[2J"],"path":"A@input"}
    {"t":2,"down":[2,1,[3,0,4],[0,3,"z"],[1,2,"id","b"],[4,2]]}
    {"t":3,"wake":1,"slept":2}
    {"t":3,"read":1}
    {"t":4,"got":"{}","from":"topic a","path":"A"}
    {"t":4,"saw":"1","from":"shared b"}

    """
}
