/// Turns one cell into a saved value and back, and knows what that takes between saves.
final class CellCoder {
  let cell: SavedCell
  /// This is nil until the page has had a secret.
  var secrets: SecretFilter?
  /// The hash of what the value last encoded to, if there is a `Codable` object in it.
  var lastHash: Int?
  /// The `Codable` objects that were in the value when it was last encoded.
  private(set) var objects: [AnyObject] = []
  /// Follows a value that is an object, and is not `Codable`.
  private(set) var watch: ObjectWatch?
  /// Follows the observable objects inside the first value, if that is not `Codable`.
  private var members: [ObjectWatch] = []
  /// Follows ``objects``, once a handler or an effect has needed that.
  private var objectWatches: [ObjectIdentifier: ObjectWatch] = [:]
  /// What today's type has left unread of the restored value.
  private var remainder: Remainder?
  private var givenObject: AnyObject?

  init(_ cell: SavedCell) {
    self.cell = cell
  }

  /// Whether the value can change without the cell being set.
  var holdsObjects: Bool { watch != nil || !members.isEmpty || !objects.isEmpty }

  /// Whether the value is still the object that the view was given, and did not make.
  var holdsGivenObject: Bool { givenObject != nil && cell.storage?.object === givenObject }

  /// Starts to follow the objects of a cell that has just been mounted, unless they are `Codable`.
  /// One that `isWatched` already is another cell's.
  func startWatching(isWatched: (AnyObject) -> Bool) {
    if !cell.ownsObject { givenObject = cell.storage?.object }
    guard let storage = cell.storage, !storage.isCodable else { return }
    guard let object = storage.object else {
      members = ObjectWatch.watches(in: storage.anyValue).filter { !isWatched($0.object) }
      return
    }
    if cell.ownsObject {
      let access: ObjectWatch.Access = object is any Observable ? .editing : .comparing
      watch = ObjectWatch(object, access: access, findsParts: true)
    } else if object is any Observable, !isWatched(object) {
      watch = ObjectWatch(object, access: .looking)
    }
  }

  /// Returns the properties of the value's objects that may be read and put back.
  func editableFields() -> [any ObjectField] {
    let known = exchange(&objectWatches, with: [:])
    for object in objects {
      let id = ObjectIdentifier(object)
      objectWatches[id] = known[id] ?? ObjectWatch(object, access: .editing)
    }
    return (watch?.editableFields ?? []) + objectWatches.values.flatMap(\.editableFields)
  }

  /// Whether an object that cannot be edited has changed. The others' fields tell of their changes.
  var hasChangedOutOfReach: Bool {
    watch?.hasChangedOutOfReach == true || members.contains(where: \.hasChanged)
  }

  /// Returns the value as it is saved, or nil for an object that is unchanged and cannot be saved.
  /// With `defers`, long collections may be left for the record, which encodes only what differs.
  func encode(defers: Bool = false) throws -> SavedValue? {
    guard let storage = cell.storage else { return nil }
    // The filter and the remainder have to see every part, and so does a hash of objects.
    let defers = defers && secrets == nil && remainder == nil && objects.isEmpty
    if let watch, storage.object === watch.object {
      var found: [AnyObject] = []
      defer { objects = found }
      let encoded = try watch.encode(finding: &found, defers: defers)
      return defers && !found.isEmpty ? try encoded?.expanded() : encoded
    }
    let found = try storage.examined(defers: defers)
    objects = found.objects
    return defers && !objects.isEmpty ? try found.encoded.expanded() : found.encoded
  }

  /// Returns what to store for an encoded value: that, and what the restore left unread.
  func carryingRemainder(into value: SavedValue) -> SavedValue {
    var none: [DisplacedValue] = []
    return remainder?.carried(into: value, displacing: &none) ?? value
  }

  /// Returns what gives the cell a saved value, or nil if that does not fit.
  func prepare(toRestore saved: SavedValue) -> (() -> Void)? {
    if let watch {
      return watch.prepare(toRestore: saved).map { steps in { for step in steps { step() } } }
    }
    guard let fit = cell.storage?.fit(saved) else { return nil }
    return { [self] in
      fit.apply()
      remainder = fit.remainder
    }
  }
}

extension StateStorage {
  var isCodable: Bool { Value.self is any Codable.Type }

  /// The value if it is an object, also in an optional.
  var object: AnyObject? {
    let mirror = Mirror(reflecting: untrackedValue)
    let value: Any? = mirror.displayStyle == .optional ? mirror.children.first?.value : anyValue
    return value.flatMap { type(of: $0) is AnyClass ? $0 as AnyObject : nil }
  }

  /// Whether the value is one of the most usual first values, which need no saving.
  var isCommonBlank: Bool {
    if Value.self == Bool.self { return untrackedValue as? Bool == false }
    if Value.self == Int.self { return untrackedValue as? Int == 0 }
    return Value.self == String.self && untrackedValue as? String == ""
  }

  func examined(defers: Bool = false) throws -> (encoded: SavedValue, objects: [AnyObject]) {
    try SavedValue.examining(Saveable(untrackedValue), defers: defers && isCodable)
  }

  /// Returns what puts a saved value in place of the present one, or nil if it does not fit.
  func fit(_ saved: SavedValue) -> (apply: () -> Void, remainder: Remainder?)? {
    Reading(saved, over: Saveable(untrackedValue)).map { reading in
      ({ self.untrackedValue = reading.value.value }, reading.remainder)
    }
  }
}
