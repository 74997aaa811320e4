/// An ``Inlet`` for any type of value.
protocol AnyInlet: AnyObject {
  var source: String { get }
  var site: ViewSite { get }

  /// Lets in a value from a log.
  func play(_ json: String) throws
}

/// The open inlets of a tab that is watched, which a log names by their stable paths.
struct InletTable {
  private var inlets: [ObjectIdentifier: [any AnyInlet]] = [:]

  mutating func add(_ inlet: any AnyInlet) {
    inlets[inlet.site.id, default: []].append(inlet)
  }

  mutating func remove(_ inlet: any AnyInlet) {
    let others = inlets[inlet.site.id]?.filter { $0 !== inlet } ?? []
    inlets[inlet.site.id] = others.isEmpty ? nil : others
  }

  /// Such as `Chat@receive`, or `Chat@receive#2` for the view's second one with the same source.
  func path(of inlet: any AnyInlet) -> String {
    inlet.site.path + handlerName(of: inlet)
  }

  /// Returns the inlet that has `path` in a log of the given format version.
  func inlet(from source: String, at path: String, version: Int) -> (any AnyInlet)? {
    inlets.values.joined().first { inlet in
      guard inlet.source == source else { return false }
      if version > 1 { return self.path(of: inlet) == path }
      return Version1Paths([path]).name(of: handlerName(of: inlet), at: inlet.site) != nil
    }
  }

  private func handlerName(of inlet: any AnyInlet) -> String {
    let earlier = (inlets[inlet.site.id] ?? []).prefix { $0 !== inlet }
    let number = earlier.count { $0.source == inlet.source } + 1
    return number > 1 ? "@receive#\(number)" : "@receive"
  }
}

extension EnvironmentValues {
  private enum TapKey: EnvironmentKey {
    static var defaultValue: SessionTap? { nil }
  }

  var tap: SessionTap? {
    get { self[TapKey.self] }
    set { self[TapKey.self] = newValue }
  }
}
