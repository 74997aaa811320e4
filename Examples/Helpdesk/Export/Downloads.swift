import Weft

/// The files that agents can save.
struct Downloads: Routes {
  var routes: some Routes {
    Route(.get, "/tickets.csv") { request in
      // A store of its own has its own thread and connection, so other agents do not wait for it.
      let store = Store(path: request.environment.store.path)
      let ids = try await store.ids(matching: TicketQuery(request))
      return .download("tickets.csv") { file in
        try await file.write(CSV(header: Store.csvHeader).bytes)
        for start in stride(from: 0, to: ids.count, by: 500) {
          try await file.write(store.csv(ofTickets: ids[start...].prefix(500)).bytes)
        }
      }
    }
    Route(.get, "/files/:id") { request in
      let id = try request.parameter("id", as: TicketFile.ID.self)
      guard let file = try await request.environment.store.contents(ofFile: id) else {
        throw HTTPError(.notFound, "There is no such file.")
      }
      return .download(file.name, bytes: file.bytes)
    }
  }
}
