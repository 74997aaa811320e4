/// A binding to what is selected, whatever its type.
struct RowSelection {
  let allowsSeveral: Bool
  /// Returns whether a tag is of the selection's type.
  let accepts: (AnyHashable) -> Bool
  /// Reads the binding, and returns a test for the tags that it has.
  let read: () -> (AnyHashable) -> Bool
  let isEmpty: () -> Bool
  /// Returns those of these tags that are selected, as a `Set` of the selection's type.
  let subset: ([AnyHashable]) -> Any
  let select: (_ tags: [AnyHashable], _ keepsOthers: Bool) -> Void
  let remove: (AnyHashable) -> Void

  init<Value: Hashable>(_ binding: Binding<Set<Value>>) {
    allowsSeveral = true
    accepts = { $0 is Value }
    read = {
      let set = binding.wrappedValue
      return { ($0 as? Value).map(set.contains) ?? false }
    }
    isEmpty = { binding.wrappedValue.isEmpty }
    subset = { binding.wrappedValue.intersection($0.compactMap { $0 as? Value }) }
    select = { tags, keepsOthers in
      binding.wrappedValue = (keepsOthers ? binding.wrappedValue : []).union(
        tags.compactMap { $0 as? Value })
    }
    remove = { tag in if let value = tag as? Value { binding.wrappedValue.remove(value) } }
  }

  init<Value: Hashable>(_ binding: Binding<Value?>) {
    self.init(get: { binding.wrappedValue }, set: { binding.wrappedValue = $0 })
  }

  /// Creates a selection that cannot be empty.
  init<Value: Hashable>(always binding: Binding<Value>) {
    self.init(
      get: { () -> Value? in .some(binding.wrappedValue) },
      set: { (value: Value?) in if let value { binding.wrappedValue = value } })
  }

  private init<Value: Hashable>(get: @escaping () -> Value?, set: @escaping (Value?) -> Void) {
    allowsSeveral = false
    accepts = { $0.base is Value }
    read = {
      let selected = get()
      return { tag in (tag.base as? Value).map { $0 == selected } ?? false }
    }
    isEmpty = { get() == nil }
    subset = { tags in Set(tags.compactMap { $0.base as? Value }.filter { $0 == get() }) }
    select = { tags, _ in set(tags.last.flatMap { $0.base as? Value }) }
    remove = { tag in if tag.base as? Value == get() { set(nil) } }
  }
}
