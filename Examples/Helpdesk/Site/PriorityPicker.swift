import Weft

struct PriorityPicker: View {
  @Binding var priority: Priority

  var body: some View {
    Picker("Priority", selection: $priority) {
      ForEach(Priority.allCases, id: \.self) { Text($0.title).tag($0) }
    }
  }
}
