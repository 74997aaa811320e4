extension View {
  /// Runs `action` when this view is clicked or tapped once or twice. Enter and Space work it too.
  ///
  /// A control or a link inside the view keeps its own clicks.
  public func onTapGesture(count: Int = 1, perform action: @escaping () throws -> Void) -> some View
  {
    tapping(count, .immediate(action))
  }

  /// Starts `action` when this view is clicked or tapped once or twice.
  public func onTapGesture(count: Int = 1, perform action: @escaping () async throws -> Void)
    -> some View
  {
    tapping(count, .awaited(action))
  }

  private func tapping(_ count: Int, _ action: ControlAction) -> some View {
    let event: HTMLEvent<NoPayload> = count == 1 ? .click : .doubleClick
    return EffectView(keepingClicksOfControls()) { writer in
      if count != 1, count != 2 {
        writer.site.diagnose("has `onTapGesture(count: \(count))`. Use a count of 1 or 2.")
      }
    }
    .changingElements {
      $0.attributes(.tabindex(0), .behavior("tap", event.trigger.name)).themed("weft-tappable").on(
        event.stoppingPropagation(), run: action)
    }
  }

  /// Runs `action` with true as the pointer comes over this view, and with false as it leaves.
  public func onHover(perform action: @escaping (Bool) throws -> Void) -> some View {
    changingElements {
      $0.on(.pointerEnter) { try action(true) }.on(.pointerLeave) { try action(false) }
    }
  }
}
