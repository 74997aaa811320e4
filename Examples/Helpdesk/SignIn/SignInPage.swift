import Weft

struct SignInPage: View {
  struct Login: Equatable {
    var name = ""
    var password = ""
  }

  /// Where the visitor was going.
  let next: String?
  @State(saved: false) private var login = Login()
  @Environment(\.session) private var session
  @Environment(\.store) private var store
  @Environment(\.signInAttempts) private var attempts
  @Environment(\.clock) private var clock

  var body: some View {
    GroupBox {
      Image(decorative: "/logo.svg").resizable().frame(width: 44, height: 44)
      Text("Sign in to Helpdesk").font(.title2).accessibilityHeading(.h1).padding(.vertical, 8)
      Form($login) {
        TextField("User name", text: $login.name.validated(.required, .length(...64)))
          .textContentType(.username)
        SecureField("Password", text: $login.password.validated(.required))
          .textContentType(.password)
        Button("Sign in", role: .submit)
      } onSubmit: {
        try await signIn($0)
      }
      Text(
        "This demo has generated accounts. Use \(code("agent1")) to \(code("agent\(Demo.agents.count)")) with the password \(code(Demo.password))."
      )
      .font(.subheadline).foregroundStyle(.secondary).padding(.top, 8)
    }
    .frame(maxWidth: 400)
    .padding()
    .frame(maxWidth: .infinity, maxHeight: .infinity)
    .attributes(.role("main"))
    .navigationTitle("Sign in · Helpdesk")
  }

  private func code(_ text: String) -> Text { Text(text).bold().foregroundStyle(.primary) }

  private func signIn(_ login: Login) async throws {
    let id = login.name.trimmed.lowercased()
    guard attempts.update({ $0.admit(id, at: clock.date) }) else {
      throw FormError("Too many attempts. Try again in a minute.")
    }
    guard try await Password.isValid(login.password, for: store.passwordHash(of: id)) else {
      throw FormError("The user name or the password is wrong.")
    }
    attempts.update { $0.forget(id) }
    try session.signIn(id)
    throw Redirect(toLocal: next, or: "/tickets")
  }
}
