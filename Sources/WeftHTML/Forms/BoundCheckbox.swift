import WeftCore

/// A checkbox that stands for a Boolean.
struct BoundCheckbox: BuiltInView {
  static var pathStep: String { "BoundCheckbox" }

  let element: HTMLElement<EmptyView>
  let field: Field<Bool>

  var body: some View {
    field.control(element) { element in
      element.defaults([.type(.checkbox)]).attributes([.checked(field.value)]).listeningFirst {
        $0.on(.input.paced(field.pace)) { field.pick($0.isChecked) }
      }
    }
  }
}
