/// Plays the client's navigation for one page load.
final class TestNavigation: TestFeature {
  /// What outlasts the page load.
  var tab = TestTab()
  /// A request that the browser is to make for a new document.
  var pageLoad: PageLoad?
  /// Whether a client is there to take links over the socket.
  var isLive = true
  /// An island's links and plain forms lead to pages of its host, which a test does not have.
  var isIsland = false

  private unowned let client: TestClient
  private var ticket = 0
  /// The URL that the server has yet to answer for.
  private var awaited: String?
  /// Where the page on screen is in the history, while another is awaited.
  private var shown: (url: String, offset: Int)?
  /// Whether the visitor has agreed to lose their changes for the awaited page.
  private var hasAgreed = false
  /// Whether the visitor has called a navigation off, and whether its page had been sent already.
  private var stay: (isAsked: Bool, isLate: Bool) = (false, false)

  init(client: TestClient) {
    self.client = client
  }

  /// What a browser does with a click on a link that no listener has cancelled.
  func follow(_ link: HTMLNode) throws {
    let href = link.attribute("href") ?? ""
    let opensElsewhere =
      link.attribute("target") ?? "_self" != "_self" || link.attribute("download") != nil
    guard let url = tab.location.resolve(href), !opensElsewhere, !isIsland else {
      tab.externalURL = href
      return
    }
    if url.contains("#"), PageLocation(url) == tab.location {
      tab.arrive(at: url, history: .push)
    } else if PageLocation(url) != tab.location, !mayLeave(client.dom.body) {
      return
    } else if !isLive || link.attribute("rel")?.split(separator: " ").contains("external") == true {
      pageLoad = PageLoad(url: url)
    } else {
      shown = shown ?? (tab.url, 0)
      request(url, history: .push)
    }
  }

  /// What a browser does with a submission that no listener has cancelled.
  func submit(_ form: HTMLNode, values: [String], by button: HTMLNode?) throws {
    func setting(_ name: String) -> String? {
      button?.attribute("form" + name) ?? form.attribute(name)
    }
    let method = setting("method")?.lowercased()
    guard method != "dialog" else { return }
    guard let url = tab.location.resolve(setting("action") ?? ""), !isIsland else {
      tab.externalURL = setting("action")
      return
    }
    let fields = URLEncodedFields(
      stride(from: 1, to: values.count, by: 2).map { (values[$0 - 1], values[$0]) })
    guard method == "post" else {
      pageLoad = PageLoad(url: PageLocation(url).replacingQuery(with: fields).description)
      return
    }
    guard setting("enctype") ?? PageLoad.formType == PageLoad.formType else {
      throw Problem("A test page posts forms only as \(PageLoad.formType).", isDeadEnd: true)
    }
    pageLoad = PageLoad(url: url, form: fields)
  }

  /// Moves through the history by `offset` entries.
  func go(_ offset: Int) throws {
    let (location, document) = (tab.location, tab.document)
    let url = tab.url
    try tab.move(by: offset)
    guard tab.location == location || mayLeave(client.dom.body) else {
      return try tab.move(by: -offset)
    }
    if tab.document != document {
      pageLoad = PageLoad(url: tab.url, history: .pop)
    } else if tab.location != location || awaited != nil {
      shown = (shown?.url ?? url, (shown?.offset ?? 0) - offset)
      request(tab.url, history: .pop)
    }
  }

  /// Asks the visitor, if a form in `root` has changes and a warning.
  func mayLeave(_ root: HTMLNode) -> Bool {
    let warning = client.forms.leaveWarning(in: root)
    hasAgreed = warning != nil && tab.confirmsLeaving
    tab.leaveWarnings += warning.map { [$0] } ?? []
    return warning == nil || hasAgreed
  }

  /// Notes an edit. One that is made while another page loads would be lost to that page.
  func noteEdit(of field: HTMLNode) {
    guard let (url, offset) = shown, !hasAgreed, !stay.isAsked, let form = field.form,
      let warning = form.attribute("data-weft-form"), !warning.isEmpty
    else { return }
    tab.leaveWarnings.append(warning)
    hasAgreed = tab.confirmsLeaving
    guard !hasAgreed else { return }
    stay.isAsked = true
    try? tab.move(by: offset)
    request(url, history: .replace)
  }

  /// Whether a frame is about a page that the visitor has chosen not to go to. The gap that this
  /// leaves has the client rebuild the page that it shows.
  func skips(_ frame: Frame) -> Bool {
    guard stay.isAsked else { return false }
    for case .command(_, let name, let arguments) in frame.operations {
      guard let arrival = Arrival(name, arguments: arguments) else { continue }
      guard arrival.ticket == ticket else {
        stay.isLate = true
        continue
      }
      if stay.isLate {
        awaited = nil
        shown = nil
      }
      stay = (false, false)
    }
    return stay.isLate
  }

  /// The answer to a navigation is lost with its session, so a new epoch has the browser load that page.
  func frameApplied(_ frame: Frame) {
    guard case .epoch = frame.operations.first, let url = awaited else { return }
    pageLoad = PageLoad(url: url, history: url == tab.url ? .replace : .push)
  }

  func run(_ command: String, arguments: [String], on node: HTMLNode) throws {
    guard let arrival = Arrival(command, arguments: arguments),
      awaited == nil || arrival.ticket == ticket
    else { return }
    // A page that only changes its query keeps its fragment.
    let staysOnPage = !arrival.isPageLoad && PageLocation(arrival.url).path == tab.location.path
    let from = awaited ?? (staysOnPage ? tab.url : "")
    let fragment = arrival.url.contains("#") ? "" : from.drop { $0 != "#" }
    awaited = nil
    shown = nil
    hasAgreed = false
    if isIsland {
      tab.externalURL = arrival.url
    } else if arrival.isPageLoad {
      pageLoad = PageLoad(
        url: arrival.url + fragment, history: arrival.history, handover: arrival.handover)
    } else {
      tab.arrive(at: arrival.url + fragment, history: arrival.history)
    }
  }

  private func request(_ url: String, history: Navigation.History) {
    ticket += 1
    awaited = url
    let values = [PageLocation(url).description, history.rawValue, "\(ticket)"]
    client.post("navigate", values: values, to: 0)
  }
}

/// A request for a new document.
struct PageLoad {
  static let formType = "application/x-www-form-urlencoded"

  var url: String
  /// The fields to post, if any.
  var form: URLEncodedFields?
  var history = Navigation.History.push
  /// A path, `#`, and what to post there first.
  var handover: String?
}

/// A command that tells the client where a navigation has led.
struct Arrival {
  let isPageLoad: Bool
  let url: String
  let history: Navigation.History
  let ticket: Int?
  var handover: String?

  init?(_ command: String, arguments: [String]) {
    guard ["navigated", "leave", Handover.command].contains(command), arguments.count >= 3,
      let history = Navigation.History(rawValue: arguments[1])
    else { return nil }
    isPageLoad = command != "navigated"
    url = arguments[0]
    ticket = Int(arguments[2])
    self.history = history
    if command == Handover.command { handover = arguments.last }
  }
}

extension Frame {
  /// Where the last navigation in this frame leads.
  var destination: String? {
    operations.reversed().lazy.compactMap { operation -> String? in
      guard case .command(_, let name, let arguments) = operation else { return nil }
      return Arrival(name, arguments: arguments)?.url
    }.first
  }
}
