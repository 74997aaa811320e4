/// Decides which changes to state can be made in place, with no copy of the value.
///
/// A change such as `items.sort { … }` may read the state that it is changing, and has to find the old
/// value there, which takes a copy. A loop of `items.append(…)` would then take quadratic time. So a
/// line of code that has run several times in one event, and never looked back, goes without. Should it
/// look back after all, that traps.
struct RepeatedChanges {
  /// Changes are looked at only after this many in one event.
  private static let fewest = 32
  /// How often a line has to have run with a copy that it did not need.
  private static let trials = 8

  private var count = 0
  private var harmlessRuns: [Int: Int] = [:]

  /// Counts a change, and returns a hash of the calls that lead to it if there have been many.
  mutating func nextCaller() -> Int? {
    count += 1
    return count > Self.fewest ? hashOfCallStack() : nil
  }

  func needsCopy(for caller: Int?) -> Bool {
    caller.flatMap { harmlessRuns[$0] } ?? 0 < Self.trials
  }

  mutating func noteRun(of caller: Int?, lookedBack: Bool) {
    guard let caller else { return }
    harmlessRuns[caller] = lookedBack ? .min : harmlessRuns[caller, default: 0] + 1
  }
}

private typealias FrameVisitor = @convention(c) (OpaquePointer, UnsafeMutableRawPointer) -> Int32

/// Mixes the return addresses of enough frames to get past any chain of bindings to the app's line.
private func hashOfCallStack() -> Int {
  var walk = (hash: 0, framesLeft: 24)
  withUnsafeMutableBytes(of: &walk) { walk in
    _ = unwind(
      { frame, walk in
        let walk = walk.assumingMemoryBound(to: (hash: Int, framesLeft: Int).self)
        walk.pointee.hash = walk.pointee.hash &* 1_000_003 &+ address(of: frame)
        walk.pointee.framesLeft -= 1
        return walk.pointee.framesLeft > 0 ? 0 : 1
      }, walk.baseAddress)
  }
  return walk.hash
}

@_silgen_name("_Unwind_Backtrace")
private func unwind(_ visit: FrameVisitor, _ argument: UnsafeMutableRawPointer?) -> Int32

@_silgen_name("_Unwind_GetIP")
private func address(of frame: OpaquePointer) -> Int
