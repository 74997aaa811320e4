/// What a control is in, as far as that changes its looks or its role.
enum ControlPlace {
  case page, alert, menu, suggestions, toolbar, toast
}

extension EnvironmentValues {
  var controlPlace: ControlPlace {
    get { self[ofType: ControlPlace.self] ?? .page }
    set { self[ofType: ControlPlace.self] = newValue }
  }
}

extension View {
  /// Gives this view nothing of the controls, the form or the column that it is written in. An alert on
  /// a plain button has ordinary buttons.
  func detached(into place: ControlPlace) -> some View {
    undecorated().outsideAnyField().changingEnvironment { values in
      values.controlPlace = place
      values.buttonLook = ButtonLook()
      values.pickerStyle = .automatic
      values.toggleStyle = .automatic
      values.labelStyle = .automatic
      values.lineBounds = LineBounds()
      values.textContentType = nil
      values.submitAction = nil
      values.suggestions = nil
      values.tagRole = .option
      values.selectionMenu = nil
      values.keyHandlers = nil
      values.sidebarLinks = nil
      values.isInTapTarget = false
    }
  }
}
