import CWeftSystem
import WeftFoundation
import WeftLibC

/// The memory of this process, and of the machine around it. Sizes are in bytes.
package enum MemoryUse {
  /// Three quarters of what the container may have, or else of what the machine has.
  package static let defaultLimit: Int = {
    let limits = ControlGroup().memoryLimits
    return limits.reduce(Int(clamping: ProcessInfo.processInfo.physicalMemory), min) / 4 * 3
  }()

  /// What the process has in memory, without the files that it maps. It is 0 except on Linux.
  package static var current: Int {
    let counts = (try? String(contentsOfFile: "/proc/self/statm", encoding: .utf8)) ?? ""
    let pages = counts.split(separator: " ").prefix(3).compactMap { Int($0) }
    return pages.count == 3 ? (pages[1] - pages[2]) * Int(getpagesize()) : 0
  }

  /// Gives free memory back to the system, so that ``current`` shows what is in use. It blocks.
  package static func trim() {
    weft_trim_memory()
  }
}
