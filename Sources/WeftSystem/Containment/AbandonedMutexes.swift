import WeftFoundation
import WeftLibC

/// Finds a `Mutex` that a trap has left locked. Unlike other locks, it cannot be seen at the trap.
///
/// It is a word with its owner's thread id, so it shows once another thread waits for it.
enum AbandonedMutexes {
  private static let trappedThreads = Locked<Set<Int32>>([])

  static func noteTrap(on thread: Int32) {
    trappedThreads.withLock { _ = $0.insert(thread) }
  }

  static func mayBeHeld(by thread: Int32) -> Bool {
    trappedThreads.withLock { $0.contains(thread) }
  }

  /// Returns a name for each wait, at this moment, for a mutex whose owner has had a trap.
  static func waits() -> Set<String> {
    let threads = (try? FileManager.default.contentsOfDirectory(atPath: "/proc/self/task")) ?? []
    return Set(threads.compactMap(wait))
  }

  private static func wait(of thread: String) -> String? {
    let call = try? String(contentsOfFile: "/proc/self/task/\(thread)/syscall", encoding: .utf8)
    let words = call?.split(separator: " ") ?? []
    // These are the numbers of the call `futex`, and of its way to take a lock that has an owner.
    guard words.count > 2, words[0] == "202", words[2] == "0x86",
      let address = UInt64(words[1].dropFirst(2), radix: 16), let word = read(at: address)
    else { return nil }
    return mayBeHeld(by: Int32(word & 0x3FFF_FFFF)) ? "\(thread) \(address)" : nil
  }

  /// The wait may have ended and the mutex be freed, so this reads through the system.
  private static func read(at address: UInt64) -> UInt32? {
    let memory = open("/proc/self/mem", O_RDONLY | O_CLOEXEC)
    defer { close(memory) }
    var word: UInt32 = 0
    return pread(memory, &word, 4, off_t(address)) == 4 ? word : nil
  }
}
