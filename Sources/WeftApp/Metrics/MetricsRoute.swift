/// The app's metrics in Prometheus's text format: `MetricsRoute("/metrics")`.
///
/// Anyone who can reach the path can read them, so guard it or keep it behind the proxy.
public struct MetricsRoute: Routes {
  /// The route as a list of one.
  public let routes: RouteTable

  /// Serves the metrics at `path`.
  public init(_ path: String) {
    routes =
      Route(.get, path) { request in
        let reading = await request.environment.monitor?.read() ?? MetricsReading()
        return Response(
          headers: [
            "Content-Type": "text/plain; version=0.0.4; charset=utf-8", "Cache-Control": "no-store",
          ], body: Array(reading.prometheusText.utf8))
      }.routes
  }
}
