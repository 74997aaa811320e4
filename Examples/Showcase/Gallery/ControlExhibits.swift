import Weft

struct ControlExhibits: View {
  var body: some View {
    Exhibit("Buttons") { ButtonSamples() }
    Exhibit("Choices and progress") { PlayerSettings() }
    Exhibit("Form") { BookingForm() }
    Exhibit("Sheets and alerts") { Playlist() }
  }
}

private struct ButtonSamples: View {
  @State private var status = "Press one."
  @Environment(\.clock) private var clock

  var body: some View {
    VStack(alignment: .leading, spacing: 12) {
      HStack(spacing: 8) {
        Button("Publish") {
          try await clock.sleep(for: .seconds(1))
          status = "Published, a second later."
        }
        .buttonStyle(.borderedProminent)
        Button("Preview") { status = "Previewed." }
        Button("Discard", role: .destructive) { status = "Discarded." }
        Button("Archive") { status = "Archived." }.disabled(true)
        Button("Share") { status = "Shared." }.buttonStyle(.borderless)
      }
      .flexWrap()
      Text(status).foregroundStyle(.secondary)
    }
  }
}

private struct PlayerSettings: View {
  private enum Quality: String, CaseIterable {
    case low = "Low"
    case high = "High"
    case lossless = "Lossless"
  }

  @State private var isPlaying = true
  @State private var volume = 60
  @State private var quality = Quality.high
  @State private var rooms: Set = ["Kitchen"]

  var body: some View {
    Form {
      Toggle("Play music", isOn: $isPlaying)
      Group {
        Picker("Quality", selection: $quality) {
          ForEach(Quality.allCases, id: \.self) { Text($0.rawValue).tag($0) }
        }
        .pickerStyle(.segmented)
        Slider("Volume: \(volume)%", value: $volume, in: 0...100, step: 5)
        Picker("Rooms", selection: $rooms) {
          ForEach(["Kitchen", "Study", "Garden"], id: \.self) { Text($0).tag($0) }
        }
      }
      .disabled(!isPlaying)
      ProgressView("\(rooms.count) of 3 speakers in use", value: Double(rooms.count), total: 3)
      if isPlaying { ProgressView("Looking for more speakers") }
    }
  }
}

private struct Playlist: View {
  @State private var name = "Sunday morning"
  @State private var songCount = 12
  @State private var isRenaming = false
  @State private var isEmptying = false

  var body: some View {
    HStack(spacing: 8) {
      VStack(alignment: .leading, spacing: 0) {
        Text(name).bold()
        Text("\(songCount) songs").foregroundStyle(.secondary)
      }
      Spacer()
      HStack(spacing: 8) {
        Button("Rename…") { isRenaming = true }
        Button("Empty…", role: .destructive) { isEmptying = true }
      }
    }
    .flexWrap()
    .sheet("Rename the playlist", isPresented: $isRenaming) {
      Renamer(draft: name) { name = $0 }
    }
    .alert("Empty “\(name)”?", isPresented: $isEmptying) {
      Button("Cancel", role: .cancel)
      Button("Empty", role: .destructive) { songCount = 0 }
    } message: {
      Text("The songs stay in your library.")
    }
  }
}

private struct Renamer: View {
  @State var draft: String
  let rename: (String) -> Void
  @Environment(\.dismiss) var dismiss

  var body: some View {
    Form($draft) {
      TextField("Playlist name", text: $draft.validated(.required, .length(1...40)))
      HStack(spacing: 8) {
        Spacer()
        Button("Cancel", role: .cancel) { dismiss() }
        Button("Rename", role: .submit)
      }
    } onSubmit: { name in
      rename(name)
      dismiss()
    }
  }
}
