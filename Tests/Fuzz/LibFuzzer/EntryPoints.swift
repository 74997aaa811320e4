import Foundation

/// `scripts/fuzz` names the target in this variable.
private let chosen = FuzzTarget.all.first {
  $0.name == ProcessInfo.processInfo.environment["WEFT_FUZZ"]
}

/// Puts the seeds in the corpus, which is the last argument unless that is one input to run again.
/// Without a target, it lists the targets.
@_cdecl("LLVMFuzzerInitialize")
public func initialize(_: UnsafeRawPointer, _: UnsafeRawPointer) -> CInt {
  guard let chosen else {
    print(FuzzTarget.all.map(\.name).joined(separator: " "))
    exit(0)
  }
  let corpus = URL(fileURLWithPath: CommandLine.arguments.last ?? "")
  guard corpus.hasDirectoryPath else { return 0 }
  do {
    for (index, seed) in try chosen.seeds().enumerated() {
      try Data(seed).write(to: corpus.appending(path: "seed-\(index)"))
    }
  } catch {
    fatalError("\(error)")
  }
  return 0
}

@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
  do {
    _ = try chosen?.check(Array(UnsafeBufferPointer(start: start, count: count)))
  } catch {
    fatalError("\(error)")
  }
  return 0
}
