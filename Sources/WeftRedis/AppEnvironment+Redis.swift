import WeftApp

extension AppEnvironment {
  /// Makes this process a node of a cluster, whose saved state, topics and presence go through a
  /// Redis or Valkey server. All nodes need the same `WEFT_SECRET`.
  ///
  /// ```swift
  /// func startUp(_ environment: inout AppEnvironment) throws {
  ///   try environment.joinCluster(named: "shop", redis: "redis://cache.internal")
  /// }
  /// ```
  ///
  /// - Parameters:
  ///   - name: Keeps the app apart from others that use the same server.
  ///   - url: `redis://[user:password@]host[:port][/database]`, or with TLS `rediss://…`. With
  ///     Sentinel it is `redis+sentinel://host[:port],…/name[/database]`.
  /// - Throws: If the URL is not of that form. A server that is down is logged, and tried again.
  public mutating func joinCluster(named name: String, redis url: String) throws {
    let address = try RedisAddress(url: url)
    self.sessionStore = RedisSessionStore(address: address, name: name)
    self.cluster = RedisLink(address: address, name: name, log: self.log.withoutRepeats())
  }
}
