import Weft

/// Signing in, and a payment service on another site, for test_security.py.
struct SecurityPages: Routes {
  /// The service's origin.
  let partner: String

  var routes: some Routes {
    Page("/club/door") { Door(next: try $0.query("next")) }
    Guard { request in
      if request.session.user == nil {
        throw Redirect(to: "/club/door", query: ["next": request.target])
      }
    } routes: {
      Page("/club") { Clubroom() }
      Page("/club/pay") { Payment(partner: partner) }.contentSecurityPolicy("frame-src \(partner)")
      Page("/club/plain") { Payment(partner: partner) }
    }
    Route(.post, "/club/leave") { request in
      try await request.session.signOut()
      throw Redirect(to: "/club/door", flash: "Goodbye.")
    }
    Route(.post, "/club/paid") { request in
      throw Redirect(to: "/club", flash: "Paid \(try request.form["order"] ?? "").")
    }
    .allowingCrossSiteRequests()
    Route(.post, "/club/hook") { request in
      let signature = request.headers["X-Signature"]
      guard WebhookSignature.isValid(signature, for: request.body, secret: "shared") else {
        throw HTTPError(.forbidden)
      }
      return .text("\(request.body.count) bytes")
    }
  }
}

private struct Door: View {
  let next: String?
  @State private var name = ""
  @Environment(\.session) private var session
  @Environment(\.flash) private var flash

  var body: some View {
    p(.id("flash")) { flash ?? "" }
    form {
      input(.id("name"), .name("name")).bind($name)
      button { "Enter" }
    }
    .bind($name) { name in
      try session.signIn(name)
      throw Redirect(toLocal: next, or: "/club", flash: "Welcome.")
    }
  }
}

private struct Clubroom: View {
  @Environment(\.session) private var session
  @Environment(\.flash) private var flash

  var body: some View {
    h1 { session.user ?? "" }
    p(.id("flash")) { flash ?? "" }
    a(.id("pay"), .href("/club/pay")) { "Pay" }
    button(.id("leave")) { "Leave" }.on(.click) { try await session.signOut() }
    form(.method("post"), .action("/club/leave")) { button(.id("post")) { "Leave by post" } }
  }
}

private struct Payment: View {
  let partner: String

  var body: some View {
    iframe(.src("\(partner)/card"), .title("Card")) {}
  }
}
