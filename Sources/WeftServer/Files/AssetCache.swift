/// Files that have been hashed and gzipped, up to a total size. The least recently used go first.
struct AssetCache {
  private struct Entry {
    let version: OpenFile.Version
    let asset: Asset
    var lastUse: Int

    /// The cost includes a share for the entry itself, so that the number of tiny files is bounded
    /// too.
    var cost: Int { asset.byteCount + 1024 }
  }

  private let capacity: Int
  private var entries: [String: Entry] = [:]
  private var totalCost = 0
  private var useCount = 0

  init(capacity: Int) {
    self.capacity = capacity
  }

  mutating func asset(at path: String, version: OpenFile.Version) -> Asset? {
    guard let entry = entries[path], entry.version == version else { return nil }
    useCount += 1
    entries[path]?.lastUse = useCount
    return entry.asset
  }

  mutating func insert(_ asset: Asset, at path: String, version: OpenFile.Version) {
    useCount += 1
    let entry = Entry(version: version, asset: asset, lastUse: useCount)
    totalCost += entry.cost - (entries.updateValue(entry, forKey: path)?.cost ?? 0)
    while totalCost > capacity,
      let oldest = entries.min(by: { $0.value.lastUse < $1.value.lastUse })
    {
      entries[oldest.key] = nil
      totalCost -= oldest.value.cost
    }
  }
}
