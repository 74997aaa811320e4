/// Sends values to the nearest `onOutput` for their type around the view.
///
/// ```swift
/// struct Row: View, Equatable {
///   enum Action { case delete(Item.ID) }
///   let item: Item
///   @Output<Action> var send
///   var body: some View { button { "Delete" }.on(.click) { send(.delete(item.id)) } }
/// }
/// ```
///
/// Unlike a closure prop, it lets the view synthesise `Equatable`, and so be skipped.
@propertyWrapper
public struct Output<Value> {
  private var node: ViewNode?

  /// Creates an output, which is connected when its view is mounted.
  public init() {}

  /// The function that sends a value.
  public var wrappedValue: (Value) -> Void {
    { [node] value in
      if let node { node.send(value, from: node.type) }
    }
  }
}

extension Output: Equatable {
  /// Always true: the handler is looked up on sending, so a skipped view reaches the latest one.
  public static func == (lhs: Self, rhs: Self) -> Bool { true }
}

extension Output: MountedProperty {
  static var ownsCell: Bool { false }

  mutating func mount(in node: ViewNode, cellIndex: Int) {
    self.node = node
  }
}

extension ViewNode {
  /// Hands `value` to the nearest handler for its type.
  final func send<Value>(_ value: Value, from sender: ViewType) {
    guard tree.scheduler.isCurrent else {
      return tree.scheduler.scheduleConfined { self.send(value, from: sender) }
    }
    let receiver = sequence(first: scope, next: \.outer).firstResult { $0 as? OutputScope<Value> }
    guard let receiver else {
      return tree.diagnose(Diagnostic(.unhandledOutput(type: "\(Value.self)"), view: sender.name))
    }
    receiver.receive(value)
  }
}
