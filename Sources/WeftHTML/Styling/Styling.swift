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

  /// The things that two modifiers on one element cannot both set.
  package struct Claims: OptionSet, Sendable {
    package let rawValue: Int

    package init(rawValue: Int) {
      self.rawValue = rawValue
    }

    package static let width = Self(rawValue: 1 << 0)
    package static let height = Self(rawValue: 1 << 1)
    package static let ratio = Self(rawValue: 1 << 2)
    package static let background = Self(rawValue: 1 << 3)
    package static let border = Self(rawValue: 1 << 4)
    package static let corners = Self(rawValue: 1 << 5)
    package static let mask = Self(rawValue: 1 << 6)
    package static let shadow = Self(rawValue: 1 << 7)
    package static let opacity = Self(rawValue: 1 << 8)
    package static let offset = Self(rawValue: 1 << 9)
    package static let label = Self(rawValue: 1 << 10)
  }

  package struct Padding: Equatable {
    let property: String
    var length: String

    package init(_ property: String, length: String) {
      self.property = property
      self.length = length
    }
  }

  /// The listeners and observers that a modifier adds. Closures never compare equal.
  final class Additions: Equatable {
    let tag: StartTag

    init(_ tag: StartTag) {
      self.tag = tag
    }

    static func == (lhs: Additions, rhs: Additions) -> Bool { lhs === rhs }
  }

  package let layer: Layer
  package let attributes: [HTMLAttribute]
  /// What the modifier sets. A second one that sets any of the same goes on a wrapper. The claims
  /// of the `element` layer are those that the element starts with.
  package let claims: Claims
  package let needsWrapper: Bool
  /// The width and height in pixels, if the modifier fixes both.
  package var fixedSize: SIMD2<Double>?
  /// The length of each side's padding property. Paddings that share an element add up.
  package var padding: [Padding] = []
  var additions: Additions?

  package init(
    _ layer: Layer, _ attributes: [HTMLAttribute], claims: Claims = [],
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
    DecoratedView(self) { Stylings([styling] + (Stylings.of($0)?.all ?? [])) }
  }
}

extension View {
  /// Does to each outermost element of this view what `change` does to a blank one. With the layer
  /// `placement` that goes on the outermost wrapper, and with `element` on the element itself.
  package func changingElements(
    at layer: Styling.Layer = .placement,
    _ change: (HTMLElement<EmptyView>) -> HTMLElement<EmptyView>
  ) -> some View {
    let tag = change(div()).start
    var styling = Styling(layer, tag.attributes)
    styling.additions = Styling.Additions(tag)
    return styled(styling)
  }
}

extension View {
  /// Puts the modifiers that a ``StylingReader`` has given in place of those around this view.
  package func styled(all stylings: [Styling]) -> some View {
    DecoratedView(self) { _ in stylings.isEmpty ? nil : Stylings(stylings) }
  }
}

/// Content that depends on the modifiers around it, which it gets innermost first.
package struct StylingReader<Content: View>: PrimitiveView {
  private let content: ([Styling]) -> Content

  package init(content: @escaping ([Styling]) -> Content) {
    self.content = content
  }

  package static func write(_ view: Self, to writer: inout TreeWriter) {
    Content.write(view.content(Stylings.of(writer.decoration)?.all ?? []), to: &writer)
  }
}
