/// One modifier's attributes, and the part of a CSS box that they belong to.
///
/// The layer, the claims and the names of the attributes must not depend on the modifier's values.
/// They make the shape of a body, and when that changes all of its elements are built again.
package struct Styling: Equatable {
  /// The parts of a box, from the inside out. One element can take modifiers only in this order.
  package enum Layer: Comparable {
    /// The style goes on the element itself, whatever wraps it, as ARIA, fonts and the layout of
    /// its children do.
    case element
    case padding
    case size
    /// Background, border and corners.
    case paint
    /// What acts on the painted box as a whole: shadow, opacity and offset.
    case effect
    /// The style goes on the outermost wrapper, since it says how the box sits in its parent.
    case placement
  }

  package let layer: Layer
  package let attributes: [HTMLAttribute]
  /// What the modifier sets. A second one that sets any of the same goes on a wrapper. The claims
  /// of the `element` layer are those that the element starts with.
  package let claims: Set<String>
  package let needsWrapper: Bool
  /// The width and height in pixels, if the modifier fixes both.
  package var fixedSize: SIMD2<Double>?
  /// The length of each side's padding property. Paddings that share an element add up.
  package var padding: [String: String] = [:]

  package init(
    _ layer: Layer, _ attributes: [HTMLAttribute], claims: Set<String> = [],
    needsWrapper: Bool = false
  ) {
    self.layer = layer
    self.attributes = attributes
    self.claims = claims
    self.needsWrapper = needsWrapper
  }
}

extension View {
  /// Applies `styling` to each outermost element of this view, or where it must to a wrapper.
  package func styled(_ styling: Styling) -> some View {
    DecoratedView(self) { Stylings([styling] + (($0 as? Stylings)?.all ?? [])) }
  }
}

/// Content that depends on the modifiers around it, which it gets innermost first.
package struct StylingReader<Content: View>: PrimitiveView {
  private let content: ([Styling]) -> Content

  package init(content: @escaping ([Styling]) -> Content) {
    self.content = content
  }

  package static func write(_ view: Self, to writer: inout TreeWriter) {
    Content.write(view.content((writer.decoration as? Stylings)?.all ?? []), to: &writer)
  }
}
