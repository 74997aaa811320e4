import Foundation
import Testing
import WeftSystem

@Suite struct ControlGroupTests {
  private func withGroup<Value>(_ files: [String: String], read: (ControlGroup) -> Value) throws
    -> Value
  {
    let root = URL.temporaryDirectory.appending(path: UUID().uuidString)
    defer { try? FileManager.default.removeItem(at: root) }
    for (path, text) in files {
      let file = root.appending(path: path)
      try FileManager.default.createDirectory(
        at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
      try Data((text + "\n").utf8).write(to: file)
    }
    return read(ControlGroup(root: root.path))
  }

  @Test(arguments: [
    ([String: String](), 64), (["sys/fs/cgroup/cpu.max": "max 100000"], 64),
    (["sys/fs/cgroup/cpu.max": "150000 100000"], 2), (["sys/fs/cgroup/cpu.max": "10000 100000"], 1),
    (
      [
        "proc/self/cgroup": "0::/a/b", "sys/fs/cgroup/a/cpu.max": "300000 100000",
        "sys/fs/cgroup/a/b/cpu.max": "max 100000",
      ], 3
    ),
    (
      [
        "proc/self/cgroup": "4:cpu,cpuacct:/a", "sys/fs/cgroup/cpu/a/cpu.cfs_quota_us": "400000",
        "sys/fs/cgroup/cpu/a/cpu.cfs_period_us": "100000",
      ], 4
    ),
    (
      [
        "sys/fs/cgroup/cpu/cpu.cfs_quota_us": "-1", "sys/fs/cgroup/cpu/cpu.cfs_period_us": "100000",
      ], 64
    ),
    (
      [
        "proc/self/status":
          "Name:\tshop\nCpus_allowed:\t00000001,000000f0\nCpus_allowed_list:\t4-7,32"
      ], 5
    ),
  ])
  func cores(files: [String: String], expected: Int) throws {
    #expect(try withGroup(files) { $0.coreCount(of: 64) } == expected)
  }

  @Test func memory() throws {
    let files = [
      "proc/self/cgroup": "0::/a/b", "sys/fs/cgroup/a/memory.max": "1000",
      "sys/fs/cgroup/a/b/memory.max": "max",
    ]
    #expect(try withGroup(files, read: \.memoryLimits) == [1000])
  }
}
