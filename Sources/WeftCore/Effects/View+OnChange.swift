extension View {
  /// Runs `action` with the old and the new value after a render in which `value` changed.
  ///
  /// With `initial`, it also runs when the view appears, with the same value twice.
  @inlinable
  public func onChange<Value: Equatable>(
    of value: Value, initial: Bool = false, _ action: @escaping (Value, Value) throws -> Void
  ) -> some View {
    EffectView(self) { $0.onChange(of: value, initial: initial, action) }
  }

  /// Runs `action` after a render in which `value` changed, and with `initial` on appearing too.
  @inlinable
  public func onChange(
    of value: some Equatable, initial: Bool = false, _ action: @escaping () throws -> Void
  ) -> some View {
    onChange(of: value, initial: initial) { _, _ in try action() }
  }
}

extension TreeWriter {
  @usableFromInline
  mutating func onChange<Value: Equatable>(
    of value: Value, initial: Bool, _ action: @escaping (Value, Value) throws -> Void
  ) {
    let effect = effect(ChangeEffect<Value>.self)
    let previous = effect.value
    effect.value = value
    effect.runsAtFirst = initial
    if let previous {
      if previous != value { effect.run(.change) { try action(previous, value) } }
    } else if initial {
      effect.run(.appearance) { try action(value, value) }
    }
  }
}

private final class ChangeEffect<Value>: Effect {
  var value: Value?
  var runsAtFirst = false

  override var family: String? { runsAtFirst ? "onAppear" : nil }

  func run(_ kind: EffectSite.Kind, _ action: @escaping () throws -> Void) {
    afterRender { [self] in
      follow(kind) { [block] work in
        func job() {
          do { try action() } catch { block.tree.fail(error, at: block) }
          work?.end()
        }
        if let work { work.run(job) } else { job() }
      }
    }
  }
}
