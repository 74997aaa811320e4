/// What the views of one live page share with its browser, beside the tree: commands going down,
/// events of the page as a whole coming up, and the client modules that both need.
package final class BrowserBridge {
  /// Something for the client to do once a frame's patches are applied.
  package struct Command {
    package let name: String
    package let arguments: [String]
    /// The node to do it to. It is asked after rendering, and with nil the command is dropped.
    package let target: () -> Int?
    /// It is false for one that says nothing of what the page shows.
    package let isLogged: Bool
  }

  /// It is set from before the first render until ``close()``. A weak reference would slow every
  /// retain of it.
  package var tree: Tree?
  /// What the app's paths start with in the browser.
  package var prefix = PathPrefix.none
  /// The optional client modules that the page has needed so far.
  package private(set) var modules: [String] = []
  /// Whether the app has sent the visitor to another page, which has not come yet.
  package var isSendingAway = false
  /// What has been typed into the page's secret fields, or nil if nothing has. It outlasts
  /// ``close()``, for handlers that run on.
  package internal(set) var secrets: Secrets?
  /// What the page's secret fields hold, whoever has put it there.
  var heldSecrets: [Secrets.Mark] = []
  /// It is released by ``close()``.
  package var secretObserver: (any SecretObserver)?
  /// Returns the page's path and query. A view that calls it follows them. It is nil in an island.
  package var address: (() -> String)?
  /// What the request has told of the visitor's language and time zone, if anything.
  package var region: TrackedValue<Region>?
  private var commands: [Command] = []
  private var services: [any PageService] = []

  package init() {}

  /// Has the client load `ClientJS/modules/NAME.ts` before it applies the next frame.
  package func require(_ module: String) {
    guard !modules.contains(module) else { return }
    modules.append(module)
    tree?.requestCommit()
  }

  /// Sends a command with the next frame. Its target is the body unless one is given.
  package func send(
    _ name: String, _ arguments: [String] = [], in module: String?, isLogged: Bool = true,
    to target: @escaping () -> Int? = { 0 }
  ) {
    module.map(require)
    commands.append(Command(name: name, arguments: arguments, target: target, isLogged: isLogged))
    tree?.requestCommit()
  }

  func isWaiting(toSend name: String) -> Bool {
    commands.contains { $0.name == name }
  }

  package func takeCommands() -> [Command] {
    defer { commands = [] }
    return commands
  }

  /// Returns the page's one instance of a service, or nil once the page has closed.
  package func service<Service: PageService>(_ type: Service.Type) -> Service? {
    if let service = existingService(type) { return service }
    guard let tree else { return nil }
    let service = Service(bridge: self, tree: tree)
    services.append(service)
    return service
  }

  /// Returns the page's instance of a service, if anything has asked for it yet.
  package func existingService<Service: PageService>(_ kind: Service.Type) -> Service? {
    for service in services where type(of: service) == kind {
      return unsafeDowncast(service as AnyObject, to: kind)
    }
    return nil
  }

  package func close() {
    for service in services { service.close() }
    services = []
    commands = []
    tree = nil
    secretObserver = nil
    address = nil
    region = nil
  }
}

extension EnvironmentValues {
  /// It is nil in a static render.
  package var bridge: BrowserBridge? {
    get { self[ofType: BrowserBridge.self] }
    set { self[ofType: BrowserBridge.self] = newValue }
  }
}

/// A feature's share of one page. It is made on first use, so other pages pay nothing for it.
package protocol PageService: AnyObject {
  init(bridge: BrowserBridge, tree: Tree)

  /// Lets go of what the service holds. It is called once, when the page closes.
  func close()
}

extension PageService {
  package func close() {}
}
