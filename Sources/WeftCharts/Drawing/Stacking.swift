/// Piles up the bars, and the areas, that have the same place.
enum Stacking {
  private struct Place: Hashable {
    let index: Double
    let kind: Mark.Kind
    let lane: PlotValue?
  }

  private struct Pile {
    var top = 0.0
    var bottom = 0.0
  }

  static func stack(_ placed: inout [PlacedMark], of marks: [Mark]) {
    let stacked = placed.indices.filter {
      marks[placed[$0].offset].stacking != .unstacked && !placed[$0].end.isNaN
    }
    let places = stacked.map { item in
      let offset = placed[item].offset
      return Place(index: placed[item].index, kind: marks[offset].kind, lane: marks[offset].lane)
    }

    var piles: [Place: Pile] = [:]
    for (item, place) in zip(stacked, places) {
      let amount = placed[item].amount
      var pile = piles[place] ?? Pile()
      placed[item].start = amount < 0 ? pile.bottom : pile.top
      placed[item].end = (placed[item].start + amount).finite
      if amount < 0 { pile.bottom = placed[item].end } else { pile.top = placed[item].end }
      piles[place] = pile
    }

    for (item, place) in zip(stacked, places) {
      let method = marks[placed[item].offset].stacking
      guard method != .standard, let pile = piles[place], pile.top > pile.bottom else { continue }
      func adjusted(_ number: Double) -> Double {
        method == .center
          ? number - (pile.top / 2 + pile.bottom / 2) : number / (pile.top - pile.bottom).finite
      }
      placed[item].start = adjusted(placed[item].start)
      placed[item].end = adjusted(placed[item].end)
    }
  }
}
