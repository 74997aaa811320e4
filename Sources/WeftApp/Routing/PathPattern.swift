/// A route's path, such as `/orders/:id` or `/files/*`.
struct PathPattern {
  private enum Segment {
    case fixed(String)
    case parameter(String)
    case rest
  }

  private let segments: [Segment]

  init(_ path: String) {
    segments = path.split(separator: "/").map { segment in
      if segment == "*" { return .rest }
      return segment.first == ":"
        ? .parameter(String(segment.dropFirst())) : .fixed(String(segment))
    }
  }

  /// The path without the names of its parameters. It is the same for equal patterns.
  var shape: String {
    let texts = segments.map { segment in
      switch segment {
      case .fixed(let text): text
      case .parameter: ":"
      case .rest: "*"
      }
    }
    return "/" + texts.joined(separator: "/")
  }

  /// Sorts more specific patterns first.
  var rank: [Int] {
    segments.map { segment in
      switch segment {
      case .fixed: 0
      case .parameter: 1
      case .rest: 2
      }
    }
  }

  /// The parameters, if `path` matches. What `*` takes is the parameter named `*`.
  func match(_ path: [String]) -> [String: String]? {
    var parameters: [String: String] = [:]
    var remaining = path[...]
    for segment in segments {
      switch segment {
      case .fixed(let text):
        guard remaining.popFirst() == text else { return nil }
      case .parameter(let name):
        guard let value = remaining.popFirst() else { return nil }
        parameters[name] = value
      case .rest:
        parameters["*"] = remaining.joined(separator: "/")
        remaining = []
      }
    }
    return remaining.isEmpty ? parameters : nil
  }
}

extension PathPrefix {
  /// Returns `request` as the app's routes see it, or nil if it is not for the app.
  func removed(from request: Request) -> Request? {
    guard self != .none else { return request }
    guard let target = removed(from: request.target) else { return nil }
    return try? request.retargeted(to: target)
  }

  /// Keeps a redirect inside the app, and its cookies from the host's other apps.
  func add(to response: inout Response) {
    guard self != .none else { return }
    if let location = response.headers["Location"] {
      response.headers["Location"] = added(to: location)
    }
    response.scopeCookies(to: path)
  }
}
