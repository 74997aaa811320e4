extension HTMLElement {
  /// Runs the ES module at `url` on this element, for as long as the element is on the page.
  ///
  /// ```swift
  /// canvas().hook("/chart.js", props: sales).on(.hookMessage(Pick.self)) { picked = $0.month }
  /// ```
  ///
  /// The module exports `mount({ element, props, send, signal })`, which may return an object with
  /// `update(props)`, `receive(message)` and `teardown()`. An element has one hook.
  public func hook(_ url: String, props: some Encodable = String?.none) -> Self {
    let mark = HTMLAttribute.behavior("hook")
    return attributes([mark, HTMLAttribute(mark.name, url, .appURL)])
      .attribute(ReservedAttribute.hookProps, json: props)
  }

  /// Runs the ES module at `url` on this element, and passes it what is sent through `channel`.
  public func hook(
    _ url: String, props: some Encodable = String?.none, channel: HookSender<some Any>
  ) -> Self {
    hook(url, props: props).onWrite { channel.element = $0.currentElement }
  }
}

extension HTMLEvent where Payload: Decodable {
  /// What the element's hook passes to `send`. A mismatch is thrown like any error.
  public static func hookMessage(_ type: Payload.Type) -> Self {
    custom("weft-message", detail: type)
  }
}

extension ReservedAttribute {
  /// The props of an element's hook, as JSON.
  package static let hookProps = "data-weft-props"
}
