/// What one visitor may take of the server's memory and time. Sizes are in bytes.
///
/// ```swift
/// var limits: Limits {
///   var limits = Limits()
///   limits.bodySize = 32 << 20
///   return limits
/// }
/// ```
public struct Limits: Sendable {
  /// A request's method and URL. Past it comes a 414.
  public var requestLineSize = 16 << 10
  /// A request's header fields together. Past it comes a 431.
  public var headerSize = 64 << 10
  /// The number of a request's header fields. Past it comes a 431.
  public var headerCount = 128
  /// A request's body. Past it comes a 413. Uploads arrive in pieces, and have limits of their own.
  public var bodySize = 8 << 20
  /// The request bodies that are in memory together. Past it, one of more than 16 KiB gets a 503.
  public var totalBodySize = 256 << 20
  /// The temporary files of all uploads together. Past it, an upload fails as not stored.
  public var totalUploadSize = 10 << 30
  /// One tab's saved state. Past it the tab works on, and what was saved before stays as it is.
  public var savedTabSize = 32 << 20
  /// One browser's `@AppStorage`. A write that would grow it past this is refused.
  public var savedBrowserSize = 16 << 20
  /// A message on a socket, after inflation. Past it the socket closes with code 1009.
  public var messageSize = 1 << 20
  /// How deeply the JSON that a client sends may nest.
  public var jsonDepth = 64
  /// How many messages a tab may send each second, on average. It may send ten seconds' worth at once.
  public var eventsPerSecond = 500
  /// How many async handlers may be running for one tab. Past it, its events are refused.
  public var tasksPerSession = 1_000
  /// Output that waits for a socket's peer. Past it, the socket is dropped and the tab reconnects.
  public var queuedOutputSize = 16 << 20
  /// Open connections in all. Past it comes a 503.
  public var connections = 100_000
  /// Pages on each loop that wait for their socket. Past it the oldest goes, and mounts afresh.
  public var unclaimedSessions = 10_000
  /// Tabs on each loop whose socket has closed. Past it the oldest leaves memory.
  public var parkedSessions = 5_000

  /// For a page's socket to claim it. A tab that comes later mounts afresh.
  public var claimTimeout = Duration.seconds(60)
  /// For a request to begin. It outlasts the 60 seconds that proxies commonly keep a connection.
  public var idleTimeout = Duration.seconds(75)
  /// For a request's whole head, from its first byte. Then comes a 408.
  public var headerTimeout = Duration.seconds(15)
  /// For each 16 KiB of a request's body. Then comes a 408.
  public var bodyTimeout = Duration.seconds(30)
  /// For a TLS handshake, and for a socket's first message.
  public var handshakeTimeout = Duration.seconds(30)
  /// For a peer to accept any of the output that is waiting for it.
  public var writeTimeout = Duration.seconds(60)
  /// How long a handler or a render may run before a warning names it.
  public var blockingTime = Duration.milliseconds(250)

  /// Creates the default limits.
  public init() {}
}
