/// What a binding asks of the field that it is bound to.
struct FieldOptions<Value>: BindingAnnotation {
  var rules: [FieldRule<Value>] = []
  var pace: Pace?

  /// A view that takes the binding may be a control of the author's, with no field of Weft's in it.
  func companion(of binding: Binding<Value>) -> AnyView? {
    rules.isEmpty ? nil : ruleCheck(of: binding, isImplied: true)
  }
}

// These travel with the binding, so they work through any view that takes one.
extension Binding {
  /// The binding with rules, which a field checks in order. The value is set even if one fails.
  @_specialize(where Value == String)
  public func validated(_ rules: FieldRule<Value>...) -> Self {
    changingOptions { $0.rules += rules }
  }

  /// The binding with rules for the value when there is one. Only `required` refuses nil.
  public func validated<Wrapped>(_ rules: FieldRule<Wrapped>...) -> Self where Value == Wrapped? {
    changingOptions { $0.rules += rules.map(\.optional) }
  }

  /// The binding with fewer edits sent: `$query.paced(.debounce(.milliseconds(300)))`.
  public func paced(_ pace: Pace) -> Self {
    changingOptions { $0.pace = pace }
  }

  var fieldOptions: FieldOptions<Value> {
    annotation.flatMap { $0 as? FieldOptions } ?? FieldOptions()
  }

  private func changingOptions(_ change: (inout FieldOptions<Value>) -> Void) -> Self {
    var binding = self
    var options = fieldOptions
    change(&options)
    binding.annotation = options
    return binding
  }
}
