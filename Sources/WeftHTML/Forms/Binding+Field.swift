/// What a binding asks of the field that it is bound to.
struct FieldOptions<Value> {
  var rules: [FieldRule<Value>] = []
  var pace: Pace?
}

// These travel with the binding, so any view that hands a binding on to a field supports them.
extension Binding {
  /// The binding with rules, which a field checks in order. The value is set even if one fails.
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

  var fieldOptions: FieldOptions<Value> { annotation?.value as? FieldOptions ?? FieldOptions() }

  private func changingOptions(_ change: (inout FieldOptions<Value>) -> Void) -> Self {
    var binding = self
    var options = fieldOptions
    change(&options)
    binding.annotation = BindingAnnotation(options)
    return binding
  }
}
