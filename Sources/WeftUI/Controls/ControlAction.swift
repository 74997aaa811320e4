import WeftCore
import WeftHTML

/// What a control runs. Only one that can suspend costs a task and shows as pending.
enum ControlAction {
  case immediate(() throws -> Void)
  case awaited(() async throws -> Void)

  func callAsFunction() async throws {
    switch self {
    case .immediate(let action): try action()
    case .awaited(let action): try await action()
    }
  }
}

extension HTMLElement {
  func on(_ event: HTMLEvent<some Any>, run action: ControlAction?) -> Self {
    switch action {
    case .immediate(let action): on(event, perform: action)
    case .awaited(let action): on(event, perform: action)
    case nil: self
    }
  }
}
