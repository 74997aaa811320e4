import Weft

struct NavigationPages: Routes {
  private static let reportCount = Locked(0)

  var routes: some Routes {
    Layout { content in
      NavigationFrame(content: content).navigationTitle("Frame")
    } routes: {
      Page("/nav/long/:name") { LongPage(name: try $0.parameter("name")) }
      Page("/nav/styled") { h1(.id("styled")) { "Styled" }.stylesheet("/red.css") }
      Page("/nav/search") { SearchPage() }
      Page("/nav/moved") { _ -> String in throw Redirect(to: "/nav/long/b", flash: "It moved.") }
      Page("/nav/stuck") { request in
        try await request.environment.clock.sleep(for: .seconds(86_400))
        return "At last"
      }
      Page("/nav/sign-in") {
        form(.method("post"), .action("/nav/sign-in")) {
          input(.name("name"), .autofocus())
          button { "Sign in" }
        }
      }
      Page("/nav/account") { request in
        guard let name = request.cookie("name") else { throw Redirect(to: "/nav/sign-in") }
        return h1 { name }
      }
    }
    Route(.post, "/nav/sign-in") { request in
      var response = Redirect(to: "/nav/account", flash: "Welcome; <b>+</b>").response
      response.setCookie("name", to: try request.form["name"] ?? "")
      return response
    }
    Route(.get, "/nav/report") { _ in
      let count = Self.reportCount.withLock { count in
        count += 1
        return count
      }
      return .html(unsafe: "<h1>Report \(count)</h1>")
    }
  }
}

private struct NavigationFrame: View {
  private static let links = [
    "a": "/nav/long/a", "b": "/nav/long/b", "c": "/nav/long/c", "b-end": "/nav/long/b#end",
    "end": "#end", "query": "?tab=2", "styled": "/nav/styled", "moved": "/nav/moved",
    "stuck": "/nav/stuck", "report": "/nav/report", "sign-in": "/nav/sign-in",
    "account": "/nav/account",
  ]

  let content: RouteContent
  @State private var count = 0
  @Environment(\.flash) private var flash

  var body: some View {
    nav(.style("position", "fixed"), .style("top", "0")) {
      ForEach(Self.links.keys.sorted(), id: \.self) { name in
        a(.id("to-\(name)"), .href(Self.links[name] ?? "")) { "\(name) " }
      }
      a(.id("external"), .href("/nav/long/c"), .rel("external")) { "external " }
      a(.id("blank"), .href("/nav/long/c"), .target("_blank")) { "blank " }
      a(.id("prevented"), .href("/nav/long/c")) { "prevented " }
        .on(.click.preventingDefault()) { count += 1 }
      button(.id("count")) { "\(count)" }.on(.click) { count += 1 }
      span(.id("flash")) { flash ?? "" }
    }
    main(.style("margin-top", "4rem")) { content }
  }
}

private struct LongPage: View {
  let name: String

  var body: some View {
    h1 { name }.navigationTitle("Page \(name)")
    div(.style("height", name == "c" ? "1500px" : "5000px")) {}
    p(.id("end")) { "The end" }
  }
}

private struct SearchPage: View {
  @QueryParameter("q") private var search = ""

  var body: some View {
    input(.id("search"), .value(search)).on(.input) { search = $0.value }
    output { search }
  }
}
