/// A page that has been rendered for an HTTP request.
package struct PaintedPage {
  package let session: Session
  /// The id of the browser that may claim it, or nil if the page needs no socket.
  let browser: String?
  let signIn: SignIn?
  var flash: String?
}
