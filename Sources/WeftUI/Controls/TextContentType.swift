/// What a text field is for, which decides a phone's keyboard and what the browser fills in.
public struct TextContentType: Equatable, Sendable {
  let attributes: [HTMLAttribute]

  private init(_ token: String, _ others: HTMLAttribute...) {
    attributes = [.autocomplete(token)] + others
  }

  /// A person's whole name.
  public static let name = Self("name")
  /// A first name.
  public static let givenName = Self("given-name")
  /// A last name.
  public static let familyName = Self("family-name")
  /// The name of an account.
  public static let username = Self(
    "username", .attribute("autocapitalize", "none"), .attribute("spellcheck", "false"))
  /// An e-mail address.
  public static let emailAddress = Self("email", .type(.email))
  /// A telephone number.
  public static let telephoneNumber = Self("tel", .type(.tel))
  /// A web address.
  public static let url = Self("url", .type(.url))
  /// A street and a house number.
  public static let streetAddressLine1 = Self("address-line1")
  /// A town or a city.
  public static let addressCity = Self("address-level2")
  /// A postal code.
  public static let postalCode = Self("postal-code")
  /// The password that an account has.
  public static let password = Self("current-password")
  /// A password that is being chosen.
  public static let newPassword = Self("new-password")
  /// A code of digits that was sent to the visitor.
  public static let oneTimeCode = Self("one-time-code", .attribute("inputmode", "numeric"))
}

extension View {
  /// Says what the text fields in this view are for.
  public func textContentType(_ type: TextContentType?) -> some View {
    environment(\.textContentType, type)
  }
}

extension EnvironmentValues {
  var textContentType: TextContentType? {
    get { self[ofType: TextContentType.self] }
    set { self[ofType: TextContentType.self] = newValue }
  }
}
