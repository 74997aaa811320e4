import Foundation
import Testing
import WeftTesting

@testable import WeftApp

private enum Before {
  struct Model: Codable {
    struct Size: Codable { var width = 1 }
    var name = ""
    var size = Size()
    var level = "low"
  }

  struct Editor: View {
    @State var model = Model()

    var body: some View {
      button { "Edit" }.on(.click) {
        model = Model(name: "Ada", size: .init(width: 5), level: "top")
      }
    }
  }

  struct Site: App {
    var routes: some Routes { Page("/") { Editor() } }
  }
}

private enum After {
  struct Model: Codable {
    struct Size: Codable {
      var width = 1
      var height = 2
    }
    var name = ""
    var size = Size()
    var level: Int? = 3
    var nickname: String? = "none"
  }

  struct Editor: View {
    @State var model = Model()

    var body: some View {
      section {
        p { "\(model.name) \(model.size.width)×\(model.size.height) \(model.level ?? 0)" }
        p { model.nickname ?? "" }
      }
    }
  }

  struct Site: App {
    var routes: some Routes { Page("/") { Editor() } }
  }
}

private struct Everything: Codable, Equatable {
  enum Shape: Codable, Equatable {
    case dot
    case line(length: Double, label: String?)
  }

  var note: String? = "default"
  var small: Int8? = 1
  var scores = ["kept": 1, "dropped": 2]
  var byNumber: [Int: [Shape]] = [:]
  var shape = Shape.dot
  var tags: Set<String> = ["a"]
  var numbers: [Double] = []
  var (largest, least) = (UInt64.max, Int.min)
  var (date, price, ratio) = (Date(timeIntervalSince1970: 0.123), Decimal(1) / 3, Float(0.1))
  var (id, bytes, url) = (UUID(), Data([0, 255]), URL(string: "https://example.org/a"))
}

@Suite struct DeployTests {
  @Test func whatStillFitsIsRestored() async throws {
    let page = try await TestPage(Before.Site(), at: "/")
    try await page.click(button: "Edit")
    try await page.restart(into: After.Site())
    #expect(page.text == "Ada 5×2 3 none")
    #expect(page.savingProblems.count == 1)
    #expect(page.savingProblems.first?.description.contains("Editor.model") == true)
  }

  @Test(arguments: [false, true])
  func theInitialValueAddsNothingToWhatWasSaved(lacksAProperty: Bool) throws {
    var value = Everything()
    (value.note, value.small, value.scores, value.tags) = (nil, nil, ["kept": 5], [])
    value.byNumber = [4: [.dot, .line(length: 1, label: nil)]]
    value.shape = .line(length: -.infinity, label: "\"é\u{0}")
    value.numbers = [0.1, 1e300, 9_007_199_254_740_994, 1e19]
    guard case .object(var fields) = try SavedValue(json: SavedValue(encoding: value).json()) else {
      throw CancellationError()
    }
    if lacksAProperty { fields["ratio"] = nil }
    let decoded = SavedValue.object(fields).decoded(over: Everything())
    #expect(decoded.value == value && decoded.isWhole)
  }

  @Test func objectsThatReferToEachOtherFailToEncode() {
    final class Link: Codable { var next: Link? }
    let link = Link()
    link.next = link
    #expect(throws: EncodingError.self) { try SavedValue(encoding: link) }
    link.next = nil
  }
}
