extension SavedValue {
  /// Both of two changes to `base`, or nil if they clash.
  ///
  /// Nothing is known of the type, so only what holds for any type is merged: changes to different
  /// properties or keys, and additions at one end of a list.
  static func merging(_ mine: Self, _ theirs: Self, from base: Self?) -> Self? {
    if mine == base { return theirs }
    if theirs == base { return mine }
    switch (base, mine, theirs) {
    case (.object(let base)?, .object(let mine), .object(let theirs)):
      return merging(fields: mine, theirs, from: base).map(Self.object)
    case (.array(let base)?, .array(let mine), .array(let theirs)):
      let items =
        appending(mine, theirs, to: base)
        ?? appending(mine.reversed(), theirs.reversed(), to: base.reversed()).map {
          Array($0.reversed())
        }
      guard let items else { return nil }
      // Each side may have given the next free id to an element of its own.
      let ids = items.compactMap { $0["id"] }
      return Set(ids).count == ids.count ? .array(items) : nil
    default:
      // Equal values clash too: two counts that both went up by one are not one count that did.
      return nil
    }
  }

  private static func merging(
    fields mine: [String: Self], _ theirs: [String: Self], from base: [String: Self]
  ) -> [String: Self]? {
    // A lone key may be an enum's case, and an enum cannot have two.
    if base.count == 1, base.keys.contains(where: { mine[$0] == nil || theirs[$0] == nil }) {
      return nil
    }
    var merged = theirs
    for key in Set(base.keys).union(mine.keys) where mine[key] != base[key] {
      if theirs[key] == base[key] {
        merged[key] = mine[key]
      } else {
        guard let mine = mine[key], let theirs = theirs[key],
          let both = merging(mine, theirs, from: base[key])
        else { return nil }
        merged[key] = both
      }
    }
    return merged
  }

  /// What both sides have added alike, as after a write that was tried twice, is added once.
  private static func appending(_ mine: [Self], _ theirs: [Self], to base: [Self]) -> [Self]? {
    switch (mine.starts(with: base), theirs.starts(with: base)) {
    case (true, true) where theirs.starts(with: mine): theirs
    case (true, true) where mine.starts(with: theirs): mine
    case (true, _): theirs + mine[base.count...]
    case (false, true): mine + theirs[base.count...]
    case (false, false): nil
    }
  }
}
