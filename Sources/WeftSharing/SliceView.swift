/// A part of something that changes outside the tab.
struct SliceSource<Slice> {
  let changes: Broadcaster<Void>?
  let name: String
  let keyPath: AnyKeyPath
  /// What a log calls it.
  let label: () -> String
  let read: () -> Slice

  func isSame(as other: Self) -> Bool {
    changes === other.changes && name == other.name && keyPath == other.keyPath
  }
}

/// Content that follows a slice. The view whose body it is renders again when the slice changes.
struct SliceView<Slice: Equatable, Content: View>: PrimitiveView {
  let source: SliceSource<Slice>
  let content: (Slice) -> Content

  static func write(_ view: Self, to writer: inout TreeWriter) {
    let selection = writer.resource(Selection<Slice>.self)
    let content = view.content(selection.slice(of: view.source, in: &writer)).authored()
    type(of: content).write(content, to: &writer)
  }
}

private final class Selection<Slice: Equatable>: ViewResource {
  private var current: (source: SliceSource<Slice>, slice: Slice)?
  /// This is kept apart from the slice, so that a render that selects another slice does not
  /// invalidate itself.
  private var signal: TrackedValue<Void>?
  private var receiver: LoggedReceiver<Slice>?
  private var cancel: (() -> Void)?

  func slice(of source: SliceSource<Slice>, in writer: inout TreeWriter) -> Slice {
    let signal = signal ?? TrackedValue((), in: writer.site.tree)
    self.signal = signal
    _ = signal.value
    if let current, current.source.isSame(as: source) { return current.slice }

    release()
    let receiver = LoggedReceiver<Slice>(from: source.label(), in: &writer)
    let slice = receiver.start(from: source.read())
    self.receiver = receiver
    current = (source, slice)
    receiver.action = { [self] slice in
      current = (source, slice)
      signal.value = ()
    }
    let scheduler = writer.site.scheduler
    writer.site.afterRender { [self] in
      guard self.receiver === receiver else { return }
      cancel = source.changes?.subscribe(to: source.name, on: scheduler, limit: 1) { change in
        if change != nil { self.refresh() }
      }
      // It may have changed between first paint and the socket's arrival.
      refresh()
    }
    return slice
  }

  func release() {
    cancel.take()?()
    receiver.take()?.close()
    current = nil
  }

  private func refresh() {
    guard let current else { return }
    let slice = current.source.read()
    if slice != current.slice { receiver?.receive(slice) }
  }
}
