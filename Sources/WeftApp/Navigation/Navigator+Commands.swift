// Tells the client where a navigation has led.
extension Navigator {
  func leave(for navigation: Navigation) {
    // An HTTP redirect cannot run script either.
    guard !navigation.url.isInlineURL else {
      return navigate(to: "", history: .replace, flash: nil)
    }
    let flash = navigation.isExternal ? nil : navigation.flash
    _ = session?.takeNews()
    guard let session, session.isChanged || flash != nil, let browser = socket?.browser,
      let handover = Handover.argument(for: session, flash: flash, browser: browser)
    else { return send("leave", navigation) }
    send(Handover.command, navigation, detail: prefix.added(to: handover), in: Handover.module)
  }

  func send(
    _ command: String, _ navigation: Navigation, detail: String = "", in module: String? = nil
  ) {
    var url = navigation.url
    if !navigation.isExternal {
      // A browser would take the first segment of such a path for a host.
      if url.hasPrefix("//") { url = "/." + url }
      if !isIsland { url = prefix.added(to: url) }
    }
    bridge?.send(command, [url, navigation.history.rawValue, "\(ticket)", detail], in: module)
  }
}
