// These work on any view. They act on each of its outermost elements, around any padding or frame.
extension View {
  /// Runs `action` on the server when the event happens in this view.
  @_disfavoredOverload
  public func on(_ event: HTMLEvent<some Any>, perform action: @escaping () throws -> Void)
    -> some View
  {
    changingElements { $0.on(event.bubbling, perform: action) }
  }

  /// Runs `action` on the server with the event's payload.
  @_disfavoredOverload
  public func on<Payload>(
    _ event: HTMLEvent<Payload>, perform action: @escaping (Payload) throws -> Void
  ) -> some View {
    changingElements { $0.on(event.bubbling, perform: action) }
  }

  /// Starts `action` when the event happens in this view.
  @_disfavoredOverload
  public func on(_ event: HTMLEvent<some Any>, perform action: @escaping () async throws -> Void)
    -> some View
  {
    changingElements { $0.on(event.bubbling, perform: action) }
  }

  /// Starts `action` with the event's payload.
  @_disfavoredOverload
  public func on<Payload>(
    _ event: HTMLEvent<Payload>, perform action: @escaping (Payload) async throws -> Void
  ) -> some View {
    changingElements { $0.on(event.bubbling, perform: action) }
  }

  /// Animates the view with CSS classes as it comes and goes. See ``HTMLElement/transition(_:)``.
  @_disfavoredOverload
  public func transition(_ name: String?) -> some View {
    changingElements { $0.transition(name) }
  }

  /// Lets the visitor drag the view. See ``HTMLElement/draggable(_:)``.
  @_disfavoredOverload
  public func draggable(_ value: some Encodable) -> some View {
    changingElements { $0.draggable(value) }
  }

  /// Runs `action` when a draggable view with a value of this type is dropped here.
  @_disfavoredOverload
  public func dropDestination<Value: Decodable>(
    for type: Value.Type, action: @escaping (Value) async throws -> Void
  ) -> some View {
    changingElements { $0.dropDestination(for: type, action: action) }
  }

  /// Has the controls and links in this view keep their clicks from the listeners around them.
  package func keepingClicksOfControls() -> some View {
    EffectView(environment(\.isInTapTarget, true)) { $0.checkForDisabledElements() }
  }
}

extension EnvironmentValues {
  private enum TapTargetKey: EnvironmentKey {
    static let defaultValue = false
  }

  package var isInTapTarget: Bool {
    get { self[TapTargetKey.self] }
    set { self[TapTargetKey.self] = newValue }
  }
}
