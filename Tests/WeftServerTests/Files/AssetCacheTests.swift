import Testing
import WeftHTTP

@testable import WeftServer

struct AssetCacheTests {
  private let asset = Asset(
    bytes: [UInt8](repeating: 0, count: 10_000), contentType: "image/png", cacheControl: "")

  private func version(_ second: Int) -> OpenFile.Version {
    OpenFile.Version(inode: 1, size: 10_000, modified: .zero, changed: .seconds(second))
  }

  @Test func missesOnceTheFileHasChanged() {
    var cache = AssetCache(capacity: 25_000)
    for second in 0..<5 {
      #expect(cache.asset(at: "a", version: version(second)) == nil)
      cache.insert(asset, at: "a", version: version(second))
      #expect(cache.asset(at: "a", version: version(second))?.hash == asset.hash)
    }
  }

  @Test func evictsTheLeastRecentlyUsed() {
    var cache = AssetCache(capacity: 25_000)
    cache.insert(asset, at: "a", version: version(0))
    cache.insert(asset, at: "b", version: version(0))
    _ = cache.asset(at: "a", version: version(0))
    cache.insert(asset, at: "c", version: version(0))
    let kept = ["a", "b", "c"].filter { cache.asset(at: $0, version: version(0)) != nil }
    #expect(kept == ["a", "c"])
  }
}
