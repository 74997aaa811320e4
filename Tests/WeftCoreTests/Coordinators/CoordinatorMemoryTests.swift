#if canImport(Glibc)
  import Glibc
  import Testing
  import WeftTesting

  @Observable private final class Ticker {
    var ticks = 0
    var label = "never changes"
  }

  /// Renders for its object and for its state in turn, and replaces its child now and then.
  private struct Ticking: View {
    @Coordinator var ticker: Ticker
    @State var turns = 0

    var body: some View {
      button { "\(ticker.ticks + turns)" }.on(.click) {
        if ticker.ticks == turns { ticker.ticks += 1 } else { turns += 1 }
      }
      Caption(ticker: ticker).key(turns / 10)
    }
  }

  private struct Caption: View {
    let ticker: Ticker
    var body: some View { ForEach(0..<1) { _ in ticker.label } }
  }

  /// The bytes that the allocator has handed out and not got back.
  private func bytesInUse() throws -> Int {
    // Glibc's Swift module leaves out `malloc.h`.
    typealias Report = @convention(c) (Int32, UnsafeMutableRawPointer) -> Int32
    let report = unsafeBitCast(try #require(dlsym(nil, "malloc_info")), to: Report.self)
    var buffer = [UInt8](repeating: 0, count: 1 << 20)
    try buffer.withUnsafeMutableBytes { bytes in
      let stream = try #require(fmemopen(bytes.baseAddress, bytes.count, "w"))
      _ = report(0, UnsafeMutableRawPointer(stream))
      fclose(stream)
    }
    let lines = String(decoding: buffer.prefix { $0 != 0 }, as: UTF8.self).split(separator: "\n")
    // The totals follow the figures of each arena.
    func total(_ kind: String) throws -> Int {
      let line = lines.last { $0.contains("type=\"\(kind)\"") }
      guard let size = line?.split(separator: "\"").compactMap({ Int($0) }).last else {
        throw Oops()
      }
      return size
    }
    return try total("current") + total("mmap") - total("fast") - total("rest")
  }

  private func growth(overRenders count: Int) throws -> Int {
    let (renderer, scheduler) = (HTMLRenderer(isLive: false), TestScheduler())
    let reconciler = scheduler.run {
      let view = Ticking(ticker: Ticker())
      let reconciler = Reconciler(view, renderer: renderer, scheduler: scheduler) {
        Issue.record($0)
      }
      reconciler.start()
      return reconciler
    }
    func click(times: Int) {
      for _ in 0..<times { scheduler.run { reconciler.send("click", to: 1) } }
    }
    click(times: 100)
    let before = try bytesInUse()
    click(times: count)
    let after = try bytesInUse()
    try #require(renderer.root.innerHTML() == "<button>\(count + 100)</button>never changes")
    return after - before
  }

  @Suite struct CoordinatorMemoryTests {
    /// In a process of its own, since other tests allocate too. One byte a render would fail it.
    @Test func aHundredThousandRendersDoNotGrowMemory() async {
      await #expect(processExitsWith: .success) {
        let bytes = try growth(overRenders: 100_000)
        #expect(bytes < 100_000)
      }
    }
  }
#endif
