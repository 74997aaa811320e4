/// Chooses what a visitor does next. It favours what it has tried least, in all visits so far.
struct MoveChooser {
  private var dice: Dice
  private let avoided: [TestQuery]
  /// How often each affordance has been taken, by its identity.
  private var counts: [String: Int] = [:]
  /// For each shape of page, the affordances that it has had.
  private var offered: [String: Set<String>] = [:]

  init(seed: UInt64, avoiding avoided: [TestQuery]) {
    dice = Dice(seed: seed)
    self.avoided = avoided
  }

  mutating func next(in visit: ExploredVisit) throws -> Move {
    var tab = 0
    if case .step(let step, let last) = visit.moves.last {
      // Doing the same again finds what breaks at an edge, or in a race with itself.
      let chance = visit.pages[last].link.isHolding ? 0.5 : 0.15
      if step.isWorthRepeating, dice.chance(chance) { return .step(step, tab: last) }
      tab = visit.pages.count > 1 && dice.chance(0.25) ? 1 - last : last
    } else if visit.pages.count > 1 {
      tab = 1
    }
    let page = visit.pages[tab]
    if page.socket == nil, dice.chance(0.4) { return .step(.reconnect, tab: tab) }
    if page.link.isHolding, dice.chance(0.3) { return .step(.releaseLink, tab: tab) }
    // A second tab matters most before the first has changed anything, so it tends to come early.
    if visit.pages.count == 1, dice.chance(visit.moves.count < 5 ? 0.15 : 0.01) { return .openTab }
    var all = try page.affordances(avoiding: avoided)
    // Almost any other step would close an open menu.
    let inMenu = all.filter { $0.element.lineage.contains { $0.has(HTMLNode.openMark) } }
    if !inMenu.isEmpty, dice.chance(0.85) { all = inMenu }
    if !dice.chance(0.2), let chosen = choose(among: all, on: page),
      let step = step(for: chosen, on: page)
    {
      return .step(step, tab: tab)
    }
    return .step(disturbance(on: page), tab: tab)
  }

  /// Chooses among identities first, so that a long list does not crowd out all else.
  private mutating func choose(among all: [Affordance], on page: TestPage) -> Affordance? {
    var seen: Set<String> = []
    let distinct = all.filter { seen.insert($0.identity).inserted }
    let actions = distinct.filter { if case .follow = $0.kind { false } else { true } }
    offered["link \(page.tab.location.description.asPageShape)", default: []].formUnion(
      actions.map(\.identity))
    // The links of a page together weigh no more than a few of its other affordances.
    let linkShare = min(1, 4 / Double(max(distinct.count - actions.count, 1)))
    let chosen = dice.pick(distinct) { [counts, offered] affordance in
      let count = counts[affordance.identity] ?? 0
      guard case .follow = affordance.kind else {
        return count == 0 ? 8 : 1 / Double(count).squareRoot()
      }
      let hasNews = offered[affordance.identity]?.contains { counts[$0] == nil } ?? (count == 0)
      return linkShare * (hasNews ? 2 : 0.2) / Double(count + 1).squareRoot()
    }
    guard let identity = chosen?.identity else { return nil }
    counts[identity, default: 0] += 1
    return dice.pick(all.filter { $0.identity == identity })
  }

  private mutating func step(for affordance: Affordance, on page: TestPage) -> VisitStep? {
    let element = affordance.element
    if case .key(let event, isOnWindow: true) = affordance.kind {
      return .press(for: event, in: nil)
    }
    let target = Locator(of: element)
    switch affordance.kind {
    case .click, .follow: return .click(target)
    case .rightClick: return .rightClick(target)
    case .doubleClick: return .doubleClick(target)
    case .type: return .type(dice.text(for: element), into: target)
    case .tick:
      return .check(target, element.inputType == "radio" || !page.client.fields.isOn(element))
    case .submit: return .submit(target)
    case .key(let event, _): return .press(for: event, in: target)
    case .pointer(let event):
      return .point(event, at: target, x: dice.pick([0, 10, 500]), y: dice.pick([0, 10, 500]))
    case .upload:
      let name = dice.pick(["notes.txt", "photo.png", "no extension", "../Zoë.csv"])
      return .upload(name: name, text: dice.pick(["a,b\n1,2\n", ""]), to: target)
    case .select:
      let options = element.options.filter { !$0.isDisabled }
      return options.isEmpty ? nil : .select([dice.pick(options).visibleText], in: target)
    case .drop:
      let type = element.attribute(Drag.acceptedType)
      let sources = page.reachablePart.descendants.filter {
        type != nil && $0.attribute(Drag.type) == type
      }
      return sources.isEmpty ? nil : .drag(Locator(of: dice.pick(sources)), to: target)
    }
  }

  /// Returns something that happens to the page as a whole.
  private mutating func disturbance(on page: TestPage) -> VisitStep {
    let isWaiting = page.server.clock.nextDeadline != nil || page.client.outbox.nextDelay != nil
    let time = VisitStep.advanceClock(milliseconds: dice.pick([300, 1_000, 5_000, 60_000]))
    let isInDialog = page.reachablePart !== page.client.dom.body
    let choices: [(step: VisitStep, weight: Double)] = [
      (time, isWaiting ? 6 : 1), (.goBack, 2), (.goForward, 1), (.reload, 0.5), (.holdFrames, 1.5),
      (.holdEvents, 0.5), (.disconnect, 1), (.restart, 2), (.blur, page.focused == nil ? 0 : 1),
      (.press(.escape, [], in: nil), isInDialog ? 3 : 0),
    ]
    return dice.pick(choices.filter { page.offers($0.step) }, weight: \.weight)?.step ?? time
  }
}

extension VisitStep {
  fileprivate var isWorthRepeating: Bool {
    switch self {
    case .click, .press, .submit: true
    default: false
    }
  }
}
