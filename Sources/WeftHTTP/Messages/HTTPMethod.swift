/// The method of a request. Methods are case-sensitive.
public struct HTTPMethod: Hashable, Sendable, CustomStringConvertible {
  /// The method as it is written in a request, such as `GET`.
  public let name: String

  /// Creates a method that has no constant here, such as `PROPFIND`.
  public init(_ name: String) {
    self.name = name
  }

  /// The method's name.
  public var description: String { name }

  /// Reads a resource.
  public static let get = HTTPMethod("GET")
  /// Reads a resource's headers without its body.
  public static let head = HTTPMethod("HEAD")
  /// Submits data to a resource.
  public static let post = HTTPMethod("POST")
  /// Replaces a resource.
  public static let put = HTTPMethod("PUT")
  /// Changes part of a resource.
  public static let patch = HTTPMethod("PATCH")
  /// Removes a resource.
  public static let delete = HTTPMethod("DELETE")
  /// Asks what a resource supports.
  public static let options = HTTPMethod("OPTIONS")
}
