import Weft

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

struct ControlPages: Routes {
  var routes: some Routes {
    Page("/controls") { EveryControl().environment(\.timeZone, .gmt) }
  }
}

/// One of each control, and what the server has made of them.
private struct EveryControl: View {
  struct Model: Equatable {
    var name = ""
    var age: Int?
    var password = ""
    var notes = ""
    var isOn = false
    var choices = [1, 1, 1]
    var several: Set<Int> = []
    var level = 0
    var day: Date?
  }

  @State private var model = Model()
  @State private var query = ""
  @State private var log: [String] = []
  @State private var isEditing = false
  @State private var isAsking = false

  var body: some View {
    Form($model) {
      fields
      Picker("Menu", selection: $model.choices[0]) { options }
      Picker("Radio", selection: $model.choices[1]) { options }.pickerStyle(.radioGroup)
      Picker("Segments", selection: $model.choices[2]) { options }.pickerStyle(.segmented)
      Picker("Several", selection: $model.several) { options }
      TextField("Search", text: $query).onSubmit { log.append("searched \(query)") }
      Button("Disabled") { log.append("disabled") }.disabled(true)
      Button("Edit") { isEditing = true }.sheet(isPresented: $isEditing) { sheet }
      Button("Save", role: .submit)
    } onSubmit: {
      log.append("saved \($0.name) \($0.age ?? 0) \($0.password) \($0.notes.count) \($0.isOn)")
      log.append("\($0.level) \($0.day?.timeIntervalSince1970 ?? 0) \($0.choices) \($0.several)")
    }
    pre { log.joined(separator: "; ") }
  }

  @ViewBuilder private var fields: some View {
    TextField("Name", text: $model.name.validated(.required))
    TextField("Age", value: $model.age, in: 0...120)
    SecureField("Password", text: $model.password)
    TextEditor("Notes", text: $model.notes)
    Toggle("Switch", isOn: $model.isOn)
    Slider("Level", value: $model.level, in: 0...10, step: 5)
    DatePicker("Day", selection: $model.day, displayedComponents: .date)
  }

  private var options: some View {
    ForEach(1..<3) { Text("Option \($0)").tag($0) }
  }

  private var sheet: some View {
    Form($query) {
      Text("Details")
      Button("Ask") { isAsking = true }
      Button("Done", role: .submit)
    } onSubmit: { _ in
      isEditing = false
    }
    .alert("Sure?", isPresented: $isAsking) {
      Button("Yes", role: .destructive) { await note("yes") }
      Button("No", role: .cancel) { log.append("no") }
    }
  }

  /// Says whether the action started ahead of the dismissal.
  private func note(_ answer: String) async {
    log.append("\(answer) \(isAsking)")
  }
}
