extension HTMLElement where Content == EmptyView {
  /// Keeps an `input` or a `textarea` and a value in step, both ways.
  ///
  /// ```swift
  /// input(.id("age")).bind($age)
  /// ```
  ///
  /// Text that is no `Value` stays in the field, with a message, and leaves the value as it was.
  @_specialize(where Value == String)
  public func bind<Value: FieldValue>(_ value: Binding<Value>) -> some View {
    BoundText(element: self, binding: value)
  }

  /// Binds a number or a date, which gets only values in `range`.
  public func bind<Value: FieldValue>(_ value: Binding<Value>, in range: some InclusiveRange<Value>)
    -> some View
  {
    let bounds = FieldBounds(
      least: range.ends.least, most: range.ends.most, isTooSmall: range.isAbove)
    return BoundText(element: self, binding: value, bounds: bounds)
  }

  /// Binds an optional number or date, which gets nil or a value in `range`.
  public func bind<Value: FieldValue>(
    _ value: Binding<Value?>, in range: some InclusiveRange<Value>
  ) -> some View {
    let bounds = FieldBounds<Value?>(
      least: range.ends.least.map { $0 }, most: range.ends.most.map { $0 },
      isTooSmall: { $0.flatMap(range.isAbove) })
    return BoundText(element: self, binding: value, bounds: bounds)
  }

  /// Makes an `input` a checkbox that is ticked while the value is true.
  public func bind(_ isOn: Binding<Bool>) -> some View {
    BoundCheckbox(element: expecting("input", for: "bind"), props: FieldProps(isOn))
  }
}

extension HTMLElement {
  /// Binds a `select`, or an element around radio buttons, to the ``tag(_:)`` that is chosen.
  ///
  /// ```swift
  /// select {
  ///   ForEach(Plan.allCases, id: \.self) { plan in option { plan.title }.tag(plan) }
  /// }.bind(selection: $plan)
  /// ```
  public func bind<Value: Hashable>(selection: Binding<Value>) -> some View {
    BoundChoice(
      element: self, props: FieldProps(selection), allowsSeveral: false,
      contains: { $0 == $1 }, change: { (value: inout Value, tag: Value, _) in value = tag })
  }

  /// Binds a `select`, or an element around checkboxes, to the set of tags that are chosen.
  public func bind<Value: Hashable>(selection: Binding<Set<Value>>) -> some View {
    BoundChoice(
      element: self, props: FieldProps(selection), allowsSeveral: true,
      contains: { $0.contains($1) },
      change: { (set: inout Set<Value>, tag: Value, isOn) in
        if isOn { set.insert(tag) } else { set.remove(tag) }
      })
  }

  /// Gives an `option`, a radio button or a checkbox the value that choosing it stands for.
  public func tag(_ value: some Hashable & SendableMetatype) -> some View {
    TaggedChoice(element: expecting("option", "input", for: "tag"), tag: value)
  }

  /// Returns the last value given for an attribute.
  func attribute(_ name: String) -> String? { start.attribute(name) }

  /// Returns the same start tag around other content.
  package func containing<Other: View>(@ViewBuilder _ content: (Content) -> Other) -> HTMLElement<
    Other
  > {
    var element = HTMLElement<Other>(start.name, [], content: content(self.content))
    element.start = start
    return element
  }

  /// Returns the element with the listeners that `listen` adds ahead of its own, so that an
  /// author's handler finds the bound value already changed.
  func listeningFirst(_ listen: (Self) -> Self) -> Self {
    var bare = self
    bare.start.listeners = []
    var element = listen(bare)
    element.start.listeners += start.listeners
    return element
  }
}

/// A checkbox that stands for a Boolean.
struct BoundCheckbox: BuiltInView, FieldView {
  static var pathStep: String { "BoundCheckbox" }

  let element: HTMLElement<EmptyView>
  let props: FieldProps<Bool>

  func write(to writer: inout TreeWriter) {
    let field = props.field(in: &writer)
    let message = field.message
    let marks = field.marks(for: message, describedBy: element.attribute("aria-describedby"))
    let box = element.defaults([.type(.checkbox)]).attributes(marks + [.checked(field.value)])
      .listeningFirst {
        $0.on(.input.paced(field.pace)) { field.pick($0.isChecked) }
      }
    field.write(box.start, message: message, to: &writer) { _ in }
  }
}
