/// The common SVG tags, for use inside `svg`: `SVG.circle(.attribute("r", "4"))`.
public enum SVG {
  /// The `<a>` element.
  @inlinable public static var a: HTMLTag { HTMLTag("a") }
  /// The `<animate>` element.
  @inlinable public static var animate: HTMLTag { HTMLTag("animate") }
  /// The `<circle>` element.
  @inlinable public static var circle: HTMLTag { HTMLTag("circle") }
  /// The `<clipPath>` element.
  @inlinable public static var clipPath: HTMLTag { HTMLTag("clipPath") }
  /// The `<defs>` element.
  @inlinable public static var defs: HTMLTag { HTMLTag("defs") }
  /// The `<desc>` element.
  @inlinable public static var desc: HTMLTag { HTMLTag("desc") }
  /// The `<ellipse>` element.
  @inlinable public static var ellipse: HTMLTag { HTMLTag("ellipse") }
  /// The `<feBlend>` element.
  @inlinable public static var feBlend: HTMLTag { HTMLTag("feBlend") }
  /// The `<feColorMatrix>` element.
  @inlinable public static var feColorMatrix: HTMLTag { HTMLTag("feColorMatrix") }
  /// The `<feDropShadow>` element.
  @inlinable public static var feDropShadow: HTMLTag { HTMLTag("feDropShadow") }
  /// The `<feGaussianBlur>` element.
  @inlinable public static var feGaussianBlur: HTMLTag { HTMLTag("feGaussianBlur") }
  /// The `<feOffset>` element.
  @inlinable public static var feOffset: HTMLTag { HTMLTag("feOffset") }
  /// The `<filter>` element.
  @inlinable public static var filter: HTMLTag { HTMLTag("filter") }
  /// The `<foreignObject>` element.
  @inlinable public static var foreignObject: HTMLTag { HTMLTag("foreignObject") }
  /// The `<g>` element.
  @inlinable public static var g: HTMLTag { HTMLTag("g") }
  /// The `<image>` element.
  @inlinable public static var image: HTMLTag { HTMLTag("image") }
  /// The `<line>` element.
  @inlinable public static var line: HTMLTag { HTMLTag("line") }
  /// The `<linearGradient>` element.
  @inlinable public static var linearGradient: HTMLTag { HTMLTag("linearGradient") }
  /// The `<marker>` element.
  @inlinable public static var marker: HTMLTag { HTMLTag("marker") }
  /// The `<mask>` element.
  @inlinable public static var mask: HTMLTag { HTMLTag("mask") }
  /// The `<path>` element.
  @inlinable public static var path: HTMLTag { HTMLTag("path") }
  /// The `<pattern>` element.
  @inlinable public static var pattern: HTMLTag { HTMLTag("pattern") }
  /// The `<polygon>` element.
  @inlinable public static var polygon: HTMLTag { HTMLTag("polygon") }
  /// The `<polyline>` element.
  @inlinable public static var polyline: HTMLTag { HTMLTag("polyline") }
  /// The `<radialGradient>` element.
  @inlinable public static var radialGradient: HTMLTag { HTMLTag("radialGradient") }
  /// The `<rect>` element.
  @inlinable public static var rect: HTMLTag { HTMLTag("rect") }
  /// The `<stop>` element.
  @inlinable public static var stop: HTMLTag { HTMLTag("stop") }
  /// The `<style>` element.
  @inlinable public static var style: HTMLTag { HTMLTag("style") }
  /// The `<symbol>` element.
  @inlinable public static var symbol: HTMLTag { HTMLTag("symbol") }
  /// The `<text>` element.
  @inlinable public static var text: HTMLTag { HTMLTag("text") }
  /// The `<textPath>` element.
  @inlinable public static var textPath: HTMLTag { HTMLTag("textPath") }
  /// The `<title>` element.
  @inlinable public static var title: HTMLTag { HTMLTag("title") }
  /// The `<tspan>` element.
  @inlinable public static var tspan: HTMLTag { HTMLTag("tspan") }
  /// The `<use>` element.
  @inlinable public static var use: HTMLTag { HTMLTag("use") }
}
