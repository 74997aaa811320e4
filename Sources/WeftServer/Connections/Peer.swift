/// What belongs to a connection, whichever loop it is on. One loop at a time uses it.
final class Peer: @unchecked Sendable {
  /// The IP address, as text.
  let address: String?
  let tls: TLSSession?
  private let place: Admission.Place

  init(address: String?, tls: TLSSession?, place: Admission.Place) {
    self.address = address
    self.tls = tls
    self.place = place
  }

  /// If not, the peer is there only to be told that the server is full.
  var isAdmitted: Bool { place.isAdmitted }
}
