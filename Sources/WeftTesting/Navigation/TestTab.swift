/// What a browser keeps from one page load to the next: the history and the cookies.
final class TestTab {
  var externalURL: String?
  var response: Response?
  var leaveWarnings: [String] = []
  var confirmsLeaving = true
  /// The id of the latest document, and of the one before it if there was one.
  private(set) var documentID = ""
  private(set) var previousDocumentID = ""
  /// Whether the next page load is one that the server has asked for, which keeps the id.
  var keepsDocumentID = false

  /// Entries with the same document number are reached without a page load.
  private var entries = [(url: "/", document: 0)]
  private var index = 0
  private var documentCount = 0
  private var otherHeaders: HTTPHeaders = [:]
  /// Still escaped. Their paths and lifetimes are not kept.
  private var cookies: [String: String] = [:]

  var url: String { entries[index].url }
  var location: PageLocation { PageLocation(url) }
  var document: Int { entries[index].document }

  /// What every request carries. Setting it adds its cookies to the jar.
  var headers: HTTPHeaders {
    get {
      var headers = otherHeaders
      let pairs = cookies.map { "\($0)=\($1)" }.sorted()
      headers["Cookie"] = pairs.isEmpty ? nil : pairs.joined(separator: "; ")
      return headers
    }
    set {
      otherHeaders = newValue
      for pair in newValue.values(for: "Cookie").flatMap({ $0.split(separator: ";") }) {
        store(pair, isExpired: false)
      }
    }
  }

  func keep(cookie: String) {
    store(cookie[...], isExpired: false)
  }

  func keepCookies(from response: Response) {
    for field in response.headers.values(for: "Set-Cookie") {
      let isExpired = field.lowercased().contains("max-age=0")
      store(field.prefix { $0 != ";" }, isExpired: isExpired)
    }
  }

  func arrive(at url: String, history: Navigation.History, isPageLoad: Bool = false) {
    if isPageLoad {
      documentCount += 1
      previousDocumentID = documentID
      if !exchange(&keepsDocumentID, with: false) {
        documentID = "\(UInt64.random(in: 0 ... .max))"
      }
    }
    let entry = (url: url, document: isPageLoad ? documentCount : document)
    if history == .push, url != self.url {
      entries = entries[...index] + [entry]
      index += 1
    } else {
      entries[index] = entry
    }
  }

  func canMove(by offset: Int) -> Bool { entries.indices.contains(index + offset) }

  func move(by offset: Int) throws {
    guard canMove(by: offset) else {
      throw Problem("There is no page to go \(offset < 0 ? "back" : "forward") to.")
    }
    index += offset
  }

  private func store(_ pair: Substring, isExpired: Bool) {
    let name = pair.prefix { $0 != "=" }
    let value = String(pair[name.endIndex...].dropFirst())
    cookies[String(name.drop { $0 == " " })] = isExpired ? nil : value
  }
}
