import RandomTrees
import Testing

@testable import TestSupport
@testable import WeftTesting

/// What a view of a random app is made of.
private struct Plan: Identifiable {
  enum Effect: CaseIterable { case appear, load, refill, fillModel, followCount }

  let id: String
  let effects: [Effect]
  /// The views that are always there, those behind an `if`, and those in a list.
  let children: [[Plan]]

  init(id: String = "v", depth: Int = 0, using random: inout SeededGenerator) {
    self.id = id
    effects = Effect.allCases.filter { _ in random.below(2) == 0 }
    children = ["a", "b", "c"].map { group in
      (0..<(depth < 2 ? random.below(3) : 0)).map {
        Plan(id: "\(id)\(group)\($0)", depth: depth + 1, using: &random)
      }
    }
  }
}

private struct Opaque {
  var number = 0
}

@Observable private final class Model {
  var numbers: [Int] = []
  var opaque = Opaque()
}

private struct Part: View {
  enum Level { case low, high }

  static let actions = [
    "count", "count", "level", "open", "open", "turn", "edit", "model", "slow", "slow", "spoil",
    "spoil-model",
  ]

  let plan: Plan
  @State var count = 0
  @State var level = Level.low
  @State var draft = ""
  @State var log: [String] = []
  @State var isOpen = false
  @State var isTurned = false
  @State var isBusy = false
  @State var opaque = Opaque()
  @State var model = Model()
  @State(saved: false) var refilled = false
  @Environment(\.clock) var clock

  var body: some View {
    p(.id(plan.id)) {
      "\(count) \(level) \(draft) \(log) \(isBusy) \(opaque) \(model.numbers) \(model.opaque) \(refilled)"
    }
    .onAppear { if has(.appear) { log.append("appeared") } }
    .task {
      try await clock.sleep(for: .seconds(1))
      if has(.load) { draft = "loaded" }
      if has(.fillModel) { model.numbers.append(-1) }
      if has(.refill) { refilled = true }
    }
    .task(id: count) { if has(.followCount) { log.append("\(count)") } }
    ForEach(Set(Self.actions).sorted(), id: \.self) { action in
      button(.id("\(plan.id)-\(action)")) {}.on(.click) { try await perform(action) }
    }
    if let first = plan.children[0].first { Part(plan: first) }
    if let last = plan.children[0].dropFirst().last { Part(plan: last) }
    if isOpen { ForEach(plan.children[1]) { Part(plan: $0) } }
    ForEach(isTurned ? plan.children[2].reversed() : plan.children[2]) { Part(plan: $0) }
  }

  private func has(_ effect: Plan.Effect) -> Bool { plan.effects.contains(effect) }

  private func perform(_ action: String) async throws {
    switch action {
    case "count": count += 1
    case "level": level = level == .low ? .high : .low
    case "open": isOpen.toggle()
    case "turn": isTurned.toggle()
    case "edit": draft += "x"
    case "model": model.numbers.append(count)
    case "spoil": opaque.number += 1
    case "spoil-model": model.opaque.number += 1
    default:
      isBusy = true
      defer { isBusy = false }
      try await clock.sleep(for: .seconds(1))
      log.append("slow")
    }
  }
}

@Suite struct RandomRestartTests {
  private func views(of page: TestPage) throws -> [String: String] {
    Dictionary(uniqueKeysWithValues: try page.findAll("p").map { ($0["id"] ?? "", $0.text) })
  }

  /// Plays the same visit in two pages, one of which is restarted at quiet points.
  @Test(arguments: 0..<(isLongRun ? 4 : 1)) func aRestartIsInvisibleOrAnnounced(batch: Int)
    async throws
  {
    var outcomes = (invisible: 0, announced: 0)
    for seed in batch * 15..<batch * 15 + 15 {
      var random = SeededGenerator(seed: seed)
      let plan = Plan(using: &random)
      let (steady, restarted) = (
        try await TestPage { Part(plan: plan) }, try await TestPage { Part(plan: plan) }
      )
      func wait() async throws {
        for page in [steady, restarted] { try await page.advanceClock(by: .seconds(1)) }
      }
      try await wait()
      let fresh = try views(of: steady)
      for _ in 0..<8 {
        for _ in 0...random.below(4) {
          let view = random.pick(try views(of: steady).keys.sorted())
          let action = random.pick(Part.actions.dropLast(random.below(3) == 0 ? 0 : 2))
          for page in [steady, restarted] {
            try await page.click(TestQuery(stringLiteral: "#\(view)-\(action)"))
          }
          if random.below(3) == 0 { try await restarted.passSavingTime() }
        }
        try await wait()
        try await restarted.restart()
        var isTold = restarted.wasToldOfLoss
        try await wait()
        isTold = isTold || restarted.wasToldOfLoss

        let (expected, found) = (try views(of: steady), try views(of: restarted))
        let spoiled = expected.filter { $0.value.contains(/number: [1-9]/) }.keys
        try #require(isTold == !spoiled.isEmpty, "seed \(seed)")
        guard isTold else {
          try #require(restarted.text == steady.text, "seed \(seed)")
          outcomes.invisible += 1
          continue
        }
        for (id, text) in expected {
          // A view behind an `if` of a fresh view is not there.
          let top = spoiled.filter(id.hasPrefix).min { $0.count < $1.count }
          let isHidden = top.map { id.dropFirst($0.count).contains("b") } == true
          guard top == nil || isHidden || fresh[id] != nil else { continue }
          #expect(
            found[id] == (top == nil ? text : isHidden ? nil : fresh[id]), "seed \(seed), \(id)")
        }
        outcomes.announced += 1
        break
      }
    }
    #expect(outcomes.invisible > 20 && outcomes.announced > 3)
  }
}
