/// Keeps a page's guards and its cookie session in force for its events.
///
/// The guards' answer is good for some seconds. An event that finds it ageing has them run beside
/// it, so only one that comes after a pause waits for them.
final class GuardCheck: AccessCheck {
  private static let freshTime = Duration.seconds(2)
  private static let longestTime = Duration.seconds(4)

  private let app: RunningApp
  private let visitor: Visitor
  private let navigator: Navigator
  private weak var session: Session?
  private var answer: (isGranted: Bool, time: EnvironmentClock.Instant)
  private var isAsking = false

  init(app: RunningApp, visitor: Visitor, navigator: Navigator, session: Session) {
    self.app = app
    self.visitor = visitor
    self.navigator = navigator
    self.session = session
    answer = (true, app.environment.clock.now)
  }

  func standing(of event: ClientMessage.Event) -> Standing {
    if visitor.session.hasExpired { return reconnect() }
    // A navigation runs the guards of the page that it leads to.
    guard navigator.hasMiddleware, event.node != 0 || event.name != Navigator.event else {
      return .granted
    }
    let age = answer.time.duration(to: app.environment.clock.now)
    if age >= Self.freshTime || age < .zero, !exchange(&isAsking, with: true) {
      _ = session?.tree.startPageTask(ask)
    }
    guard age < (answer.isGranted ? Self.longestTime : Self.freshTime) else { return .unknown }
    return answer.isGranted ? .granted : .refused
  }

  private func ask() async {
    defer {
      isAsking = false
      session?.endWait()
    }
    let target = navigator.target
    var isGranted = false
    do {
      isGranted = try await app.answer(visitor.request(for: target), for: .guards).isPage
    } catch {
      let status = (error as? HTTPError)?.status
      guard error is Redirect || status.map({ $0.code < 500 }) == true else {
        // A fault says nothing of the visitor, and must cost them nothing that they have typed.
        if status == nil { app.report(error) }
        return session?.dropLink(because: .accessInDoubt) ?? ()
      }
    }
    guard PageLocation(navigator.target).path == PageLocation(target).path else { return }
    answer = (isGranted, app.environment.clock.now)
    if !isGranted { navigator.loadAgain() }
  }

  /// The browser may have a newer cookie. If it has none, its next socket has the page load again.
  private func reconnect() -> Standing {
    session?.scheduler.scheduleConfined { [session] in
      session?.dropLink(because: .accessInDoubt)
      session?.endWait()
    }
    return .unknown
  }
}
