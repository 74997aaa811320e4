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
