import CWeftSystem
import Dispatch

#if os(Linux) && arch(x86_64) && canImport(Glibc)
  @_spi(Internal) import Runtime
#endif

/// What the program's debug information says of the frames of a trap.
struct Symbols: Sendable {
  var reason: String?
  /// The innermost line that is neither Swift's nor Weft's.
  var place: (file: String, line: Int)?

  private static let known = Locked<[[UInt]: Symbols]>([:])
  private static let mostKnown = 1_000
  private static let weftSources = #filePath.split(separator: "/").dropLast(3).joined(
    separator: "/")

  static func of(_ allFrames: [UInt]) -> Symbols {
    let frames = Array(allFrames.prefix(24))
    if let symbols = known.withLock({ $0[frames] }) { return symbols }
    // The reader keeps tens of megabytes for its thread, so it gets one that ends.
    let found = Locked(Symbols())
    let done = DispatchSemaphore(value: 0)
    let isStarted = startThread {
      found.withLock { $0 = Symbols(reading: frames) }
      done.signal()
    }
    if isStarted { done.wait() }
    let symbols = found.withLock { $0 }
    known.withLock { if $0.count < mostKnown { $0[frames] = symbols } }
    return symbols
  }
}

#if os(Linux) && arch(x86_64) && canImport(Glibc)
  extension Symbols {
    private init(reading addresses: [UInt]) {
      self.init()
      for (index, address) in addresses.enumerated() {
        // A return address is just behind the call that it belongs to.
        let instruction = index == 0 ? address : address - 1
        let symbols = Self.symbols(at: instruction)
        if index == 0, let name = symbols.first?.name {
          let failure = name.wholeMatch(of: /Swift runtime failure: (.*)/).map { String($0.1) }
          reason = failure ?? (name.lowercased().contains("subscript") ? "Index out of range" : nil)
        }
        guard let own = Self.appsLocation(in: symbols) else { continue }
        // The compiler gives some instructions no line, such as the call in `list[index] += 1`.
        let earlier = stride(from: instruction, to: instruction - 256, by: -8).lazy
          .compactMap { Self.appsLocation(in: Self.symbols(at: $0)) }
        let line =
          own.line > 0 ? own.line : earlier.first { $0.line > 0 && $0.path == own.path }?.line
        place = (own.path, line ?? 0)
        return
      }
    }

    /// Returns the function at an address, after those that were inlined there.
    private static func symbols(at address: UInt) -> [SymbolicatedBacktrace.Symbol] {
      let trace = Backtrace(
        architecture: "x86_64", frames: [RichFrame.programCounter(address)], images: images)
      return trace.symbolicated()?.frames.compactMap(\.symbol) ?? []
    }

    private static let images = ImageMap.capture()

    private static func appsLocation(in symbols: [SymbolicatedBacktrace.Symbol])
      -> SymbolicatedBacktrace.SourceLocation?
    {
      symbols.lazy.compactMap(\.sourceLocation).first { location in
        location.path.hasSuffix(".swift")
          && !["/stdlib/public/", weftSources].contains(where: location.path.contains)
      }
    }
  }
#else
  extension Symbols {
    private init(reading addresses: [UInt]) {
      self.init()
    }
  }
#endif

/// A number that tells this build of the program from others. Without an id from the linker, each
/// process counts as another build.
package let programBuild = weft_build_id() == 0 ? Int.random(in: 0..<1 << 32) : Int(weft_build_id())
