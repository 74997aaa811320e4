import WeftFoundation

/// Follows the stored properties of an object in a view's state, which change without being set.
final class ObjectWatch {
  /// How far Weft may go with the object.
  enum Access {
    /// Only its bytes are compared. Others may use the object too, or other threads.
    case looking
    /// Its values were copied while nobody else had it, and are compared.
    case comparing
    /// Its values are read and put back, since only the tab's own thread uses them.
    case editing
  }

  /// A property that has changed, and whose value cannot be saved.
  struct Unsaveable: Error {
    /// The names that lead to it, each after a dot.
    var path = ""
    /// The type to blame, or nil if the cause is that the object is not the view's own.
    let type: Any.Type?
  }

  private typealias Layout = (properties: [StoredProperty], isForThreads: Bool)

  private static let layouts = Locked<[ObjectIdentifier: Confined<Layout>]>([:])

  let object: AnyObject
  private let access: Access
  private let fields: [any ObjectField]
  /// The objects that only a property of this one refers to, by that property's name.
  private var parts: [String: ObjectWatch] = [:]
  /// The observable objects that properties hold in collections and structs.
  private var members: [(name: String, watch: ObjectWatch)] = []
  /// The saved properties that today's class lacks. They are carried along, for a rollback.
  private var unread: [String: SavedValue] = [:]

  /// With `findsParts`, it also watches the objects that this one holds.
  init(_ object: AnyObject, access: Access, findsParts: Bool = false) {
    let (properties, isForThreads) = Self.layout(of: object)
    let access = isForThreads && access == .editing ? .comparing : access
    self.object = object
    self.access = access
    // This comes first, because a field holds its value once more.
    for property in properties where findsParts && access != .looking && property.type is AnyClass {
      let address = Unmanaged.passUnretained(object).toOpaque() + property.offset
      let part = address.assumingMemoryBound(to: AnyObject.self)
      guard property.type != Rerender.self, referenceCount(at: address) == 1 else {
        continue
      }
      let isEditable = access == .editing && part.pointee is any Observable
      parts[property.name] = ObjectWatch(
        part.pointee, access: isEditable ? .editing : .comparing, findsParts: true)
    }
    fields = properties.map { makeField($0, of: object, mayCopy: access != .looking) }
    guard findsParts, access == .editing else { return }
    for field in fields where !(field.property.type is AnyClass) && !field.isCodable {
      members += Self.watches(in: field.anyValue).map { (field.name, $0) }
    }
  }

  /// Returns a watch for each observable object in a value that is no object itself.
  static func watches(in value: Any) -> [ObjectWatch] {
    let mirror = Mirror(reflecting: value)
    if mirror.displayStyle == .class {
      return value is any Observable ? [ObjectWatch(value as AnyObject, access: .looking)] : []
    }
    return mayHoldObject(type(of: value)) ? mirror.children.flatMap { watches(in: $0.value) } : []
  }

  /// The fields that may be read and put back, with those of the object's parts.
  var editableFields: [any ObjectField] {
    access == .editing ? fields + parts.values.flatMap(\.editableFields) : []
  }

  /// Whether the object, or anything watched in it, is other than it was when the watch began.
  var hasChanged: Bool {
    fields.contains { $0.hasChanged } || parts.values.contains(where: \.hasChanged)
      || members.contains(where: \.watch.hasChanged)
  }

  /// Whether anything has changed that is not among ``editableFields``.
  var hasChangedOutOfReach: Bool {
    guard access == .editing else { return hasChanged }
    return parts.values.contains(where: \.hasChangedOutOfReach)
      || members.contains(where: \.watch.hasChanged)
  }

  /// Returns the properties by name, or nil if the object is unchanged and cannot be saved.
  /// `objects` gets the `Codable` objects that are in them.
  func encode(finding objects: inout [AnyObject], defers: Bool) throws(Unsaveable) -> SavedValue? {
    guard access == .editing else {
      guard hasChanged else { return nil }
      throw Unsaveable(type: access == .looking ? nil : type(of: object))
    }
    var values = unread
    for field in fields {
      do {
        values[field.name] = try encode(field, finding: &objects, defers: defers)
      } catch {
        throw Unsaveable(path: ".\(field.name)\(error.path)", type: error.type)
      }
    }
    return .object(values)
  }

  private func encode(_ field: any ObjectField, finding objects: inout [AnyObject], defers: Bool)
    throws(Unsaveable) -> SavedValue?
  {
    let property = field.property
    if property.type is AnyClass {
      // An object that others have too is a service, and no state of this one.
      guard field.hasChanged else {
        return try parts[property.name]?.encode(finding: &objects, defers: defers)
      }
      throw Unsaveable(type: property.type)
    }
    if let member = members.first(where: { $0.name == field.name && $0.watch.hasChanged }) {
      throw Unsaveable(type: type(of: member.watch.object))
    }
    guard field.isSaved else { return nil }
    do {
      let found = try field.examined(defers: defers)
      objects += found.objects
      return found.encoded
    } catch {
      guard field.hasChanged else { return nil }
      throw Unsaveable(type: (error as? NotSaveable)?.type ?? property.type)
    }
  }

  /// Returns what gives the object its saved properties, or nil if one of them does not fit.
  func prepare(toRestore saved: SavedValue) -> [() -> Void]? {
    guard access == .editing, saved.fields != nil else { return nil }
    let unread = (saved.fields ?? [:]).filter { name, _ in !fields.contains { $0.name == name } }
    var steps: [() -> Void] = [{ self.unread = unread }]
    for field in fields {
      guard let value = saved[field.name] else {
        if !unread.isEmpty, field.isSaved, let initial = try? field.examined().encoded,
          unread.values.contains(where: { $0.mayBelong(inPlaceOf: initial) })
        {
          return nil
        }
        steps.append { field.isNew = true }
        continue
      }
      if field.property.type is AnyClass {
        guard let more = parts[field.property.name]?.prepare(toRestore: value) else { return nil }
        steps += more
      } else if field.isSaved {
        guard let fit = field.fit(value) else { return nil }
        steps.append(fit.apply)
      }
    }
    return steps
  }

  static func canChange(_ object: AnyObject) -> Bool {
    layout(of: object).properties.contains(where: \.isVariable)
  }

  private static func layout(of object: AnyObject) -> Layout {
    let type = ObjectIdentifier(type(of: object))
    if let known = layouts.withLock({ $0[type] }) { return known.value }
    // Names with a dollar sign are the compiler's own, such as that of Observation's registrar.
    let found = StoredProperty.all(in: object).filter { $0.isStrong && !$0.name.contains("$") }
    let layout = (found, object is any Actor || found.contains(where: \.isLock))
    layouts.withLock { $0[type] = Confined(layout) }
    return layout
  }
}

/// Returns a function that puts the objects in a view's state back as they are now. A test needs
/// that, since it mounts one value of a view in each process that it plays.
package func snapshotOfObjects(in view: Any) -> () -> Void {
  func fields(in value: Any) -> [any ObjectField] {
    if let owner = value as? any ObjectOwner {
      return owner.ownedObject.map { ObjectWatch($0, access: .editing, findsParts: true) }?
        .editableFields ?? []
    }
    let mirror = Mirror(reflecting: value)
    return [.class, .collection, .dictionary, .set].contains(mirror.displayStyle)
      ? [] : mirror.children.flatMap { fields(in: $0.value) }
  }
  let steps = fields(in: view).map { $0.snapshot() }
  return { for step in steps { step() } }
}

extension StoredProperty {
  /// Whether this is a sign that the object guards its properties against other threads.
  fileprivate var isLock: Bool {
    type == Void.self
      || ["Lock", "mutex", "DispatchQueue", "Semaphore"].contains(where: "\(type)".contains)
  }
}

extension ObjectField {
  /// A constant comes from the code, and has to follow it, unless it is an id or a time.
  fileprivate var isSaved: Bool {
    property.isVariable || Value.self == UUID.self || Value.self == Date.self
      || Value.self == String.self
        && (untrackedValue as? String).flatMap(UUID.init(uuidString:)) != nil
  }
}
