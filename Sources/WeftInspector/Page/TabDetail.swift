/// One tab: its page at a step, its events and its views.
struct TabDetail: View {
  let library: Library
  let tab: Listing
  /// Keeps a newer tab from taking this one's place while an earlier step is being read.
  let stay: () -> Void

  @Environment(\.pathPrefix) private var pathPrefix
  /// The step that is shown, or nil to follow the latest.
  @State private var pinnedStep: Int?

  private var lastStep: Int { max(tab.stepCount - 1, 0) }
  private var step: Int { pinnedStep ?? lastStep }

  var body: some View {
    header {
      h2 { tab.name }
      span(.class("badge \(tab.status.rawValue)")) { tab.status.rawValue }
      if let warning = tab.warning { p(.class("warning"), .role("status")) { warning } }
      a(.class("button"), .href(Inspector.testPath(tab.id)), .target("_blank")) { "Show as test" }
      a(.class("button"), .href(Inspector.logPath(tab.id)), .attribute("download")) { "Save log" }
    }
    div(.class("panels")) {
      section(.class("panel preview"), .aria("label", "Page")) {
        controls
        if tab.stepCount > 0 {
          // The script loads `data-src`. Setting `src` would add each step to the history.
          iframe(
            .title("The page at the chosen step"), .attribute("sandbox", "allow-same-origin"),
            .data("src", "\(pathPrefix)\(Inspector.logPath(tab.id))/\(step)")
          ) {}
        }
      }
      TreePanel(library: library, tab: tab, step: tab.status == .live ? pinnedStep : step)
      EventPanel(library: library, tab: tab, chosenStep: step) { pin($0) }
    }
  }

  private func pin(_ step: Int?) {
    pinnedStep = step
    stay()
  }

  private var controls: some View {
    header {
      h3 { "Page" }
      input(
        .type(.range), .aria("label", "Step"), .min(0), .max(lastStep), .value(String(step))
      )
      .on(.input) { event in
        guard let number = Int(event.value) else { return }
        pin(number < lastStep ? max(number, 0) : nil)
      }
      output(.id("step")) { "Step \(step) of \(lastStep)" }
      button(.class("button small"), .disabled(pinnedStep == nil)) { "Latest" }
        .on(.click) { pinnedStep = nil }
    }
  }
}
