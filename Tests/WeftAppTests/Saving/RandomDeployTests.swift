import Foundation
import RandomTrees
import Testing

@testable import TestSupport
@testable import WeftTesting

/// A type that a release may give a property. Types are put together at random as the test runs.
private protocol Field: Codable, SendableMetatype {
  static var declared: Self { get }

  /// The text of each plain value in it, by its path.
  func leaves(at path: String) -> [String: String]

  mutating func edit(at path: String, by editor: Editor)
}

/// Makes values that have not been used before, and knows all that were written.
private final class Editor: @unchecked Sendable {
  var random: SeededGenerator
  /// Each path's values, oldest first. One is replaced if it was on the page when the next was made.
  var writes: [String: [(release: Int, text: String, isReplaced: Bool)]] = [:]
  var release = 0
  var shown: [String: String] = [:]
  private var last = 1000

  init(seed: Int) {
    random = SeededGenerator(seed: seed)
  }

  func nextNumber() -> Int {
    last += 1
    return last
  }
}

private protocol Leaf: Field {
  static func new(by editor: Editor) -> Self
}

extension Leaf {
  func leaves(at path: String) -> [String: String] { [path: "\(self)"] }

  mutating func edit(at path: String, by editor: Editor) {
    if let shown = editor.writes[path]?.lastIndex(where: { $0.text == "\(self)" }) {
      editor.writes[path]?[shown].isReplaced = true
    }
    self = Self.new(by: editor)
    editor.writes[path, default: []].append((editor.release, "\(self)", false))
  }
}

extension Int: Leaf {
  fileprivate static var declared: Int { 7 }
  fileprivate static func new(by editor: Editor) -> Int { editor.nextNumber() }
}

extension Decimal: Leaf {
  fileprivate static var declared: Decimal { 7 }
  fileprivate static func new(by editor: Editor) -> Decimal { Decimal(editor.nextNumber()) / 2 }
}

extension String: Leaf {
  fileprivate static var declared: String { "7" }
  fileprivate static func new(by editor: Editor) -> String { "text\(editor.nextNumber())" }
}

private enum FewCases: String, Leaf {
  case first, paid, declared

  static func new(by editor: Editor) -> Self { .paid }
}

private enum MoreCases: String, Leaf {
  case first, paid, declared, disputed

  static func new(by editor: Editor) -> Self { editor.random.pick([.paid, .disputed]) }
}

/// Stands for a property that the release does not have.
private struct Absent: Field {
  static let declared = Absent()

  func leaves(at path: String) -> [String: String] { [:] }
  func edit(at path: String, by editor: Editor) {}
}

private struct Pair<A: Field, B: Field>: Field {
  private enum CodingKeys: CodingKey { case a, b }

  static var declared: Self { Self() }

  var a = A.declared
  var b = B.declared

  init() {}

  init(from decoder: any Decoder) throws {
    let saved = try decoder.container(keyedBy: CodingKeys.self)
    if A.self != Absent.self { a = try saved.decode(A.self, forKey: .a) }
    if B.self != Absent.self { b = try saved.decode(B.self, forKey: .b) }
  }

  func encode(to encoder: any Encoder) throws {
    var saved = encoder.container(keyedBy: CodingKeys.self)
    if A.self != Absent.self { try saved.encode(a, forKey: .a) }
    if B.self != Absent.self { try saved.encode(b, forKey: .b) }
  }

  func leaves(at path: String) -> [String: String] {
    a.leaves(at: path + ".a").merging(b.leaves(at: path + ".b")) { $1 }
  }

  mutating func edit(at path: String, by editor: Editor) {
    if editor.random.below(3) > 0 { a.edit(at: path + ".a", by: editor) }
    if editor.random.below(3) > 0 { b.edit(at: path + ".b", by: editor) }
  }
}

private protocol ListElement: Field {
  var id: Int { get set }
}

private struct Item<Value: Field>: ListElement {
  static var declared: Self { Self() }

  var id = 0
  var value = Value.declared

  func leaves(at path: String) -> [String: String] { value.leaves(at: "\(path)[\(id)]") }

  mutating func edit(at path: String, by editor: Editor) {
    value.edit(at: "\(path)[\(id)]", by: editor)
  }
}

extension Array: Field where Element: ListElement {
  fileprivate static var declared: Self { [] }

  fileprivate func leaves(at path: String) -> [String: String] {
    reduce(into: [:]) { $0.merge($1.leaves(at: path)) { $1 } }
  }

  fileprivate mutating func edit(at path: String, by editor: Editor) {
    append(.declared)
    self[count - 1].id = editor.nextNumber()
    self[count - 1].edit(at: path, by: editor)
    self[editor.random.below(count)].edit(at: path, by: editor)
  }
}

/// A description of a type, which is easier to change than the type.
private indirect enum Shape {
  case leaf(any Field.Type)
  case pair(Shape, Shape)
  case list(Shape)

  static func random(depth: Int, using random: inout SeededGenerator) -> Shape {
    func part() -> Shape { .random(depth: depth + 1, using: &random) }
    if depth == 0 || depth < 3 && random.below(2) == 0 {
      return depth > 0 && random.below(3) == 0
        ? .list(.pair(part(), part())) : .pair(part(), part())
    }
    return .leaf(
      random.pick([Int.self, Decimal.self, String.self, FewCases.self, MoreCases.self, Absent.self])
    )
  }

  func changed(depth: Int = 0, using random: inout SeededGenerator) -> Shape {
    switch self {
    case .pair(let a, let b) where depth == 0 || random.below(6) > 0:
      random.below(2) == 0
        ? .pair(a.changed(depth: depth + 1, using: &random), b)
        : .pair(a, b.changed(depth: depth + 1, using: &random))
    case .list(let pair) where random.below(6) > 0: .list(pair.changed(using: &random))
    default: .random(depth: depth + 1, using: &random)
    }
  }

  var type: any Field.Type {
    func pair<A: Field, B: Field>(_: A.Type, _: B.Type) -> any Field.Type { Pair<A, B>.self }
    func list<Value: Field>(_: Value.Type) -> any Field.Type { [Item<Value>].self }
    switch self {
    case .leaf(let type): return type
    case .pair(let a, let b): return pair(a.type, b.type)
    case .list(let element): return list(element.type)
    }
  }
}

private struct Stored<Model: Field>: View {
  let editor: Editor
  @AppStorage("model") var model = Model.declared

  var body: some View {
    button { "Edit" }.on(.click) { model.edit(at: "", by: editor) }
    button { "Look" }.on(.click) { editor.shown = model.leaves(at: "") }
  }
}

private struct Held<Model: Field>: View {
  let editor: Editor
  @State var model = Model.declared

  var body: some View {
    button { "Edit" }.on(.click) { model.edit(at: "", by: editor) }
    button { "Look" }.on(.click) { editor.shown = model.leaves(at: "") }
  }
}

extension Field {
  static func view(isStored: Bool, editor: Editor) -> AnyView {
    isStored ? AnyView(Stored<Self>(editor: editor)) : AnyView(Held<Self>(editor: editor))
  }
}

@Suite struct RandomDeployTests {
  private static let declared = ["7", "declared"]

  /// Deploys six releases in a random order, and calls `check` after each with its number.
  private func deploy(
    seed: Int, isStored: Bool, check: (Editor, _ release: Int, _ wasTold: Bool) throws -> Void
  ) async throws {
    let editor = Editor(seed: seed)
    var shapes = [Shape.random(depth: 0, using: &editor.random)]
    for index in 0..<2 { shapes.append(shapes[index].changed(using: &editor.random)) }
    let releases = shapes.map { shape in
      let type = shape.type
      return Release { type.view(isStored: isStored, editor: editor) }
    }
    let page = try await TestPage(releases[0], at: "/")
    try await page.click(button: "Edit")
    for _ in 0..<6 {
      editor.release = editor.random.below(shapes.count)
      try await page.restart(into: releases[editor.release])
      let wasTold = page.wasToldOfLoss
      try await page.click(button: "Look")
      for (path, text) in editor.shown where !Self.declared.contains(text) {
        let wasWritten = editor.writes[path]?.contains { $0.text == text } == true
        try #require(wasWritten, "seed \(seed): \(text) at \(path) is made up")
      }
      try check(editor, editor.release, wasTold)
      for _ in 0..<editor.random.below(3) { try await page.click(button: "Edit") }
    }
  }

  @Test(arguments: 0..<2) func appStorageMakesUpNothingAndLosesNothing(batch: Int) async throws {
    for seed in batch * 60..<batch * 60 + 60 {
      try await deploy(seed: seed, isStored: true) { editor, release, _ in
        for (path, writes) in editor.writes {
          guard let own = writes.lastIndex(where: { $0.release == release }),
            !writes[own].isReplaced
          else { continue }
          // An element that another release has written to may no longer fit. It is then hidden.
          let item = path.firstIndex(of: "]").map { String(path[...$0]) }
          let isShared = editor.writes.contains {
            item.map($0.key.hasPrefix) == true && $0.value.contains { $0.release != release }
          }
          let shown = editor.shown[path]
          try #require(
            writes[own...].contains { $0.text == shown } || shown == nil && isShared,
            "seed \(seed): \(path) is \(shown ?? "gone") in release \(release), after \(writes)")
        }
      }
    }
  }

  @Test func stateComesBackWholeOrTheVisitorIsTold() async throws {
    var outcomes: Set<Bool> = []
    for seed in 0..<60 {
      try await deploy(seed: seed, isStored: false) { editor, _, wasTold in
        outcomes.insert(wasTold)
        if wasTold {
          try #require(editor.shown.values.allSatisfy(Self.declared.contains), "seed \(seed)")
          editor.writes = [:]
        }
        for (path, text) in editor.shown {
          try #require(editor.writes[path]?.last?.text ?? text == text, "seed \(seed): \(path)")
        }
      }
    }
    #expect(outcomes == [false, true])
  }
}
