import Weft

struct MenuExhibits: View {
  var body: some View {
    Exhibit("Menus, popovers and toasts") { PatternActions() }
  }
}

private struct PatternActions: View {
  private enum Size: String, CaseIterable { case small, large }

  @State private var status = "Nothing has been done yet."
  @State private var isStarred = false
  @State private var size = Size.small
  @State private var showsAbout = false
  @State private var asksToDiscard = false
  @State private var showsTerms = false
  @State private var isArchived = false

  var body: some View {
    HStack {
      Menu("Pattern") { items }
      Button("About", systemImage: "info.circle") { showsAbout = true }
        .help("Who drew this pattern")
        .popover(isPresented: $showsAbout) {
          Text("Herringbone").font(.headline)
          Text("A broken twill, on four shafts.")
        }
      Button("Throw away", role: .destructive) { asksToDiscard = true }
      Button("Terms") { showsTerms = true }
    }
    .flexWrap()
    .confirmationDialog("Throw the pattern away?", isPresented: $asksToDiscard) {
      Button("Keep a copy first") { status = "Copied, and thrown away." }
      Button("Just throw it away", role: .destructive) { status = "Thrown away." }
    }
    .sheet("Terms of the pattern", isPresented: $showsTerms) {
      Text("Only the button closes this sheet.").interactiveDismissDisabled()
      Button("Agree") { showsTerms = false }
    }
    .toast("The pattern was archived.", isPresented: $isArchived) {
      Button("Undo") { status = "Taken back." }
    }

    Text("This card has a context menu.")
      .padding()
      .background(.fill, in: .rect(cornerRadius: 8))
      .contextMenu {
        Button("Pin", systemImage: "pin") { status = "Pinned." }
        Link(destination: "/") { Label("All demos", systemImage: "house") }
      }
    Text(status).foregroundStyle(.secondary).attributes(.id("menu-status"))
  }

  @ViewBuilder private var items: some View {
    Button("Duplicate", systemImage: "doc.on.doc") { status = "Duplicated." }.keyboardShortcut("d")
    Menu("Send to", systemImage: "paperplane") {
      Button("The dye house") { status = "Sent to the dye house." }
      Button("The loom") { status = "Sent to the loom." }
    }
    Toggle("Starred", systemImage: "star", isOn: $isStarred)
    Picker("Repeat", selection: $size) {
      ForEach(Size.allCases, id: \.self) { Text("A \($0.rawValue) repeat").tag($0) }
    }
    Divider()
    Button("Move to the archive", systemImage: "archivebox", role: .destructive) {
      isArchived = true
    }
  }
}
