/// An element of a page under test. It follows the page as it changes.
public struct TestElement: CustomStringConvertible {
  let node: HTMLNode
  let fields: FieldStates

  /// The visible text on one line, with single spaces.
  public var text: String { node.visibleText }

  /// The markup of the element's content.
  public var html: String { node.innerHTML() }

  /// The element's classes.
  public var classes: [String] { node.classes }

  /// What a field shows: the typed text or selected value, or else what the server set.
  public var value: String { fields.value(of: node) }

  /// Whether a checkbox or a radio button is ticked, or an option selected.
  public var isChecked: Bool { fields.isOn(node) }

  /// Whether one of the element's async handlers is suspended.
  public var isPending: Bool { node.isPending }

  /// The value of an attribute, or nil if it is absent.
  public subscript(attribute: String) -> String? { node.attribute(attribute) }

  /// The element as indented markup.
  public var description: String { node.outline().joined(separator: "\n") }

  /// The one element inside this one that matches. None or several fail the test.
  public func find(
    _ query: TestQuery, file: StaticString = #filePath, line: UInt = #line
  ) throws -> TestElement {
    try Caller(file: file, line: line).reporting {
      TestElement(node: try query.one(in: node, fields), fields: fields)
    }
  }

  /// All elements inside this one that match, in document order.
  public func findAll(
    _ query: TestQuery, file: StaticString = #filePath, line: UInt = #line
  ) throws -> [TestElement] {
    try Caller(file: file, line: line).reporting {
      try query.search(node, fields).map { TestElement(node: $0, fields: fields) }
    }
  }
}

extension PatchLog {
  /// The page's body at `step`, by default the last. It needs none of the app's code.
  public func page(atStep step: Int? = nil) throws(PatchLogError) -> TestElement {
    TestElement(node: try dom(atStep: step).body, fields: FieldStates())
  }
}
