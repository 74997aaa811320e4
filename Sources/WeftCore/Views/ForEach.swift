/// A view for each element of a collection. State, tasks and nodes follow each element's key.
///
/// ```swift
/// ul { ForEach(todos) { todo in li { todo.title } } }
/// ```
public struct ForEach<Data: RandomAccessCollection, ID: Hashable, Content: View>: PrimitiveView {
  /// The collection whose elements are shown.
  public let data: Data
  @usableFromInline let id: (Data.Element) -> ID
  /// The function that makes the view for an element.
  public let content: (Data.Element) -> Content

  /// Creates a view for each element, keyed by `id`, for example `\.name` or `\.self`.
  @inlinable
  public init(
    _ data: Data, id: @escaping (Data.Element) -> ID,
    @ViewBuilder content: @escaping (Data.Element) -> Content
  ) {
    self.data = data
    self.id = id
    self.content = content
  }

  /// Writes a keyed list.
  @inlinable
  public static func write(_ view: Self, to writer: inout TreeWriter) {
    let keys = view.data.map(view.id)
    guard Content.Body.self != Never.self, writer.hasNode(Content.self) else {
      return writer.list(.forEach, of: Content.self, keys: keys) { offset, writer in
        Content.write(view.content(view.element(at: offset)), to: &writer)
      }
    }
    let rows = RowContent.views(Content.self) { rows in
      for (row, element) in zip(rows, view.data) {
        unsafeDowncast(row, to: TypedViewNode<Content>.self).receive(view.content(element))
      }
    }
    writer.list(.forEach, keys: keys, rows: rows)
  }
}

extension ForEach where Data.Element: Identifiable, ID == Data.Element.ID {
  /// Creates a view for each element, keyed by its `id`.
  @inlinable
  public init(_ data: Data, @ViewBuilder content: @escaping (Data.Element) -> Content) {
    self.init(data, id: { $0.id }, content: content)
  }
}

extension ForEach where Data == Range<Int>, ID == Int {
  /// Creates a view for each number, keyed by that number.
  @inlinable
  public init(_ data: Range<Int>, @ViewBuilder content: @escaping (Int) -> Content) {
    self.init(data, id: { $0 }, content: content)
  }
}

extension ForEach {
  /// Creates a view for a binding to each element: `ForEach($todos) { $todo in … }`.
  ///
  /// Each binding follows its element's `id`. Once the element is gone, writes do nothing.
  @inlinable
  public init<Element: Identifiable>(
    _ elements: Binding<[Element]>, @ViewBuilder content: @escaping (Binding<Element>) -> Content
  ) where Data == [(offset: Int, element: Element)], ID == Element.ID {
    self.init(
      Array(elements.wrappedValue.enumerated()), id: { $0.element.id },
      content: { content(elements.element($0.element, near: $0.offset)) })
  }
}

/// Rows that can be reached one at a time, without visiting the others.
package protocol IndexedRows {
  var rowData: any RandomAccessCollection { get }
  var rowCount: Int { get }

  func key(at offset: Int) -> AnyHashable
  func row(at offset: Int) -> AnyView
}

extension ForEach: IndexedRows {
  package var rowData: any RandomAccessCollection { data }
  package var rowCount: Int { data.count }

  package func key(at offset: Int) -> AnyHashable { id(element(at: offset)) }
  package func row(at offset: Int) -> AnyView { AnyView(content(at: offset)) }
  package func content(at offset: Int) -> Content { content(element(at: offset)) }

  @inlinable
  func element(at offset: Int) -> Data.Element {
    data[data.index(data.startIndex, offsetBy: offset)]
  }
}

extension View {
  /// Ties this view's identity to `key`: when it changes, state, tasks and nodes start afresh.
  @inlinable
  public func key(_ key: some Hashable) -> some View {
    KeyedView(content: self, key: key)
  }
}

@usableFromInline
struct KeyedView<Content: View, Key: Hashable>: PrimitiveView {
  @usableFromInline let content: Content
  @usableFromInline let key: Key

  @inlinable
  init(content: Content, key: Key) {
    self.content = content
    self.key = key
  }

  @inlinable
  static func write(_ view: Self, to writer: inout TreeWriter) {
    writer.list(.key, of: Content.self, keys: [view.key]) { Content.write(view.content, to: &$1) }
  }
}
