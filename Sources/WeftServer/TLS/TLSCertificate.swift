/// A server's certificate chain and key, which can be read again while it runs.
package final class TLSCertificate: Sendable {
  private let chainFile: String
  private let keyFile: String
  private let context: Locked<TLSContext>

  /// Reads two PEM files, which may be the same one.
  package init(chainFile: String, keyFile: String) throws(TLSFileError) {
    self.chainFile = chainFile
    self.keyFile = keyFile
    context = Locked(try TLSContext(chainFile: chainFile, keyFile: keyFile))
  }

  /// Reads the files again at each SIGHUP, until the task is cancelled. Connections stay open.
  package func reloadOnHangUp(log: Log) -> Task<Void, Never> {
    let hangUps = Signals.hangUp()
    return Task {
      for await _ in hangUps { await inBackground { self.reload(log: log) } }
    }
  }

  func makeSession() -> TLSSession? {
    TLSSession(context.withLock { $0 })
  }

  private func reload(log: Log) {
    do {
      let fresh = try TLSContext(chainFile: chainFile, keyFile: keyFile)
      context.withLock { $0 = fresh }
      log.info("Reloaded the certificate in \(chainFile).")
    } catch {
      log.error("\(error) The previous certificate stays in use.")
    }
  }
}

/// Why a certificate or its key cannot be used.
package struct TLSFileError: Error, CustomStringConvertible {
  let path: String
  let problem: String

  /// One line with the file, the cause and the remedy.
  package var description: String { "Cannot use \(path) for TLS: \(problem)." }
}
