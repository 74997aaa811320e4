import Foundation

@testable import WeftApp

extension FuzzTarget {
  /// Any saved value restores to some model, and that model is saved and restored without loss.
  static let snapshot = FuzzTarget(
    name: "snapshot",
    seeds: {
      var model = SavedModel()
      (model.note, model.counts, model.steps) = ("é\"", [1: -2], [.start, .go(to: [1.5], by: 7)])
      (model.children, model.ratio) = ([SavedModel()], .infinity)
      let values: [any Encodable] = [SavedModel(), model, TabHeader().savedValue]
      return try values.map { try SavedValue(encoding: $0).json() }
    },
    check: { bytes in
      guard let value = try? SavedValue(json: bytes) else { return false }
      _ = (value.isBlank, try? value.decoded(as: TabHeader.self).crashesWhenRestored)
      // One that nests too deeply to be saved again is reported, and left out.
      let reading = Reading(value, over: SavedModel(), displaced: [])
      guard let saved = try? SavedValue(encoding: reading.value) else { return false }
      var displaced: [DisplacedValue] = []
      _ = reading.remainder?.carried(into: saved, displacing: &displaced)
      let restored = Reading(try SavedValue(json: saved.json()), over: SavedModel())?.value
      try require(restored != nil, "what was saved is restored whole")
      try require(SavedValue(encoding: restored) == saved, "a model survives being saved")
      return true
    })
}

private struct SavedModel: Codable {
  enum Step: Codable {
    case start
    case go(to: [Double], by: UInt8)
  }

  var name = "a"
  var note: String?
  var isOn = true
  var large = UInt64.max
  var ratio: Float = 0.25
  var price: Decimal = 12.5
  var day = Date(timeIntervalSinceReferenceDate: 7)
  var blob = Data([1, 2, 3])
  var range = 1..<4
  var counts: [Int: Int16] = [:]
  var steps: [Step] = []
  var children: [SavedModel] = []
}
