/// Checks that a request comes from a service that shares a secret with the app.
///
/// ```swift
/// let signature = request.headers["X-Hub-Signature-256"]
/// guard WebhookSignature.isValid(signature, for: request.body, secret: secret) else {
///   throw HTTPError(.forbidden)
/// }
/// ```
public enum WebhookSignature {
  /// Whether `signature` is the HMAC-SHA-256 of `message`, in hexadecimal or base64, with or
  /// without `sha256=` before it. The time that this takes gives nothing away.
  ///
  /// An empty secret, as from a variable that is not set, makes every signature wrong.
  public static func isValid(_ signature: String?, for message: [UInt8], secret: String) -> Bool {
    guard let text = signature?.trimmedUnlessBlank, !secret.isEmpty else { return false }
    return Signature.isValid(
      hexOrBase64: String(text.trimmingPrefix("sha256=")), for: message, secret: secret)
  }
}
