import WeftFoundation

/// The limits that Linux sets this process, as a container does. Elsewhere there are none.
package struct ControlGroup {
  private let root: String

  /// `root` is the folder that has `proc` and `sys`.
  package init(root: String = "") {
    self.root = root
  }

  /// Each limit on memory, in bytes.
  package var memoryLimits: [Int] {
    (settings("memory.max") + settings("memory.limit_in_bytes", of: "memory")).compactMap {
      Int($0)
    }
  }

  /// How many cores the process can keep busy.
  package func coreCount(of all: Int = ProcessInfo.processInfo.activeProcessorCount) -> Int {
    let old = zip(settings("cpu.cfs_quota_us", of: "cpu"), settings("cpu.cfs_period_us", of: "cpu"))
    let quotas = (settings("cpu.max") + old.map { "\($0) \($1)" }).compactMap { text -> Int? in
      let numbers = text.split(separator: " ").compactMap { Int($0) }.filter { $0 > 0 }
      return numbers.count == 2 ? (numbers[0] + numbers[1] - 1) / numbers[1] : nil
    }
    let mask = read("/proc/self/status")?.firstMatch(of: /(?m)^Cpus_allowed:(.*)$/)?.1
    let allowed = mask?.compactMap(\.hexDigitValue?.nonzeroBitCount).reduce(0, +)
    return max(quotas.reduce(min(all, allowed ?? all), min), 1)
  }

  /// Returns a setting of the process's group and of each group around it, since all of them apply.
  /// Version 1 of control groups has a folder for each `controller`.
  private func settings(_ name: String, of controller: String = "") -> [String] {
    let lines = read("/proc/self/cgroup")?.split(separator: "\n") ?? []
    let entries = lines.map {
      $0.split(separator: ":", maxSplits: 2, omittingEmptySubsequences: false)
    }
    let entry = entries.first {
      $0.count == 3
        && $0[1].split(separator: ",", omittingEmptySubsequences: false).contains(controller[...])
    }
    let own = entry?[2].split(separator: "/") ?? []
    return (0...own.count).compactMap {
      read("/sys/fs/cgroup/\(controller)/\(own.prefix($0).joined(separator: "/"))/\(name)")
    }
  }

  private func read(_ path: String) -> String? {
    (try? String(contentsOfFile: root + path, encoding: .utf8))?.trimmedUnlessBlank
  }
}
