import WeftCore

extension View {
  /// Keeps the fields in this view from the form, the group and the message slot around it.
  package func outsideAnyForm() -> some View {
    environment(\.formFields, nil).environment(\.choiceGroup, nil).environment(\.messageSlot, nil)
  }
}
