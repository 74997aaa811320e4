/// A ``CookieSession`` could not be changed.
public struct CookieSessionError: Error, CustomStringConvertible {
  /// The cause and its remedy.
  public let description: String

  static let noCookie = CookieSessionError(
    description: "The session cannot change in an island, in a static render or in a browser "
      + "that refuses cookies.")
}
