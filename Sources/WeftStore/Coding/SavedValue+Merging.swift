extension SavedValue {
  /// Applies both of two changes to `base`, or returns nil if they clash.
  ///
  /// Nothing is known of the type, so only what holds for any type is merged: changes to different
  /// properties, keys or elements with an `id`, and additions at one end of a list.
  /// With `mayRepeat`, both may have come from one change, so what both add alike is added once.
  package static func merging(
    _ mine: Self, _ theirs: Self, from base: Self?, mayRepeat: Bool = true
  ) -> Self? {
    if mine == base { return theirs }
    if theirs == base { return mine }
    switch (base, mine, theirs) {
    case (.object(let base)?, .object(let mine), .object(let theirs)):
      return merging(fields: mine, theirs, from: base).map(Self.object)
    case (.array(let base)?, .array(let mine), .array(let theirs)):
      let items =
        appending(mine, theirs, to: base, mayRepeat: mayRepeat)
        ?? appending(mine.reversed(), theirs.reversed(), to: base.reversed(), mayRepeat: mayRepeat)
        .map { Array($0.reversed()) } ?? merging(identified: mine, theirs, from: base)
      guard let items else { return nil }
      // Each side may have given the next free id to an element of its own.
      let ids = items.compactMap { $0["id"] }
      return Set(ids).count == ids.count ? .array(items) : nil
    default:
      // Equal values clash too: two counts that both went up by one are not one count that did.
      return nil
    }
  }

  /// Returns this value without the change from `before` to `after`. A part that has been set again
  /// since stays as it is. It returns nil if the later change may have built on this one, as with
  /// a number.
  package func undoing(from before: Self, to after: Self) -> Self? {
    if let merged = Self.merging(before, self, from: after) { return merged }
    switch self {
    case .integer, .double: return nil
    case .array(var items):
      // Elements that were only added can be taken out, wherever they are by now.
      guard case .array(let old) = before, case .array(let new) = after else { return nil }
      for change in new.difference(from: old) {
        guard case .insert(_, let added, _) = change, let index = items.lastIndex(of: added) else {
          return nil
        }
        items.remove(at: index)
      }
      return .array(items)
    case .object(var fields) where fields.keys == after.fields?.keys:
      for (key, field) in fields {
        guard let old = before[key], let new = after[key] else { continue }
        guard let undone = field.undoing(from: old, to: new) else { return nil }
        fields[key] = undone
      }
      return .object(fields)
    default: return self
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

  /// An element that either side has removed is gone. Where one clashes, mine is kept.
  private static func merging(identified mine: [Self], _ theirs: [Self], from base: [Self])
    -> [Self]?
  {
    let ids = [base, mine, theirs].map { $0.compactMap { $0["id"] } }
    let tables = zip(ids, [base, mine, theirs]).map { Dictionary(zip($0, $1)) { $1 } }
    guard tables.map(\.count) == [base.count, mine.count, theirs.count] else { return nil }
    let old = tables[0]
    let own = tables[1]
    let other = tables[2]

    let isReordered = ids[1].filter { old[$0] != nil } != ids[0].filter { own[$0] != nil }
    let (leading, following) = isReordered ? (ids[1], ids[2]) : (ids[2], ids[1])
    // The other side's additions go to the end, unless they come before all that was there.
    let first = following.prefix { old[$0] == nil }
    let last = following.dropFirst(first.count).filter { old[$0] == nil }
    var seen: Set<Self> = []
    var items: [Self] = []
    for id in first + leading + last where seen.insert(id).inserted {
      switch (old[id], own[id], other[id]) {
      case (let old?, let own?, let other?): items.append(merging(own, other, from: old) ?? own)
      case (nil, let own?, let other?) where own != other: return nil
      case (nil, let added?, _), (nil, nil, let added?): items.append(added)
      default: break
      }
    }
    return items
  }

  private static func appending(_ mine: [Self], _ theirs: [Self], to base: [Self], mayRepeat: Bool)
    -> [Self]?
  {
    switch (mine.starts(with: base), theirs.starts(with: base)) {
    case (true, true) where mayRepeat && theirs.starts(with: mine): theirs
    case (true, true) where mayRepeat && mine.starts(with: theirs): mine
    case (true, _): theirs + mine[base.count...]
    case (false, true): mine + theirs[base.count...]
    case (false, false): nil
    }
  }
}
