extension Request {
  private static let formType = "application/x-www-form-urlencoded"
  private static let maximumFormFields = 10_000

  /// The fields of a form that was posted over plain HTTP: `try request.form["email"]`.
  ///
  /// - Throws: A 415 error for a body of another type, and a 413 for over 10,000 fields.
  public var form: URLEncodedFields {
    get throws {
      let type = headers["Content-Type"]?.members(separatedBy: ";").first
      guard type?.matchesIgnoringCase(Self.formType) == true else {
        throw HTTPError(.unsupportedMediaType, "The form must be sent as \(Self.formType).")
      }
      guard body.count(where: { $0 == .ascii("&") }) < Self.maximumFormFields else {
        throw HTTPError(.contentTooLarge, "The form has too many fields.")
      }
      return URLEncodedFields(parsing: body)
    }
  }
}
