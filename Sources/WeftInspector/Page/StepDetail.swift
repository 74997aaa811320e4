/// The handlers that ran in a step, the views that rendered and why, and the patches.
struct StepDetail: View {
  let step: Step

  var body: some View {
    let handlers = step.causes.compactMap(\.handler)

    dl {
      if !handlers.isEmpty {
        dt { "Handler" }
        dd(.class("handler")) { handlers.joined(separator: "\n") }
      }
      if !step.renders.isEmpty { dt { "Rendered" } }
      ForEach(step.renders.indices) { index in
        let render = step.renders[index]
        dd(.class("render")) {
          b { render.view }
          render.count > 1 ? " ×\(render.count) " : " "
          span { render.reason }
        }
      }
      dt { "Patches" }
      ForEach(step.patches.indices) { index in dd(.class("patch")) { step.patches[index] } }
      if step.patches.isEmpty { dd(.class("quiet")) { "Nothing changed." } }
      if step.omittedPatchCount > 0 { dd(.class("quiet")) { "and \(step.omittedPatchCount) more" } }
    }
  }
}
