extension Color {
  /// The colour, a little lighter at the top.
  public var gradient: LinearGradient {
    LinearGradient(colors: [opacity(0.75), self], startPoint: .top, endPoint: .bottom)
  }
}

// Where a gradient is expected, the compiler looks here for the start of `.blue.gradient`.
extension GradientStyle where Self == LinearGradient {
  /// The start of `.red.gradient`.
  public static var red: Color { .red }
  /// The start of `.orange.gradient`.
  public static var orange: Color { .orange }
  /// The start of `.yellow.gradient`.
  public static var yellow: Color { .yellow }
  /// The start of `.green.gradient`.
  public static var green: Color { .green }
  /// The start of `.mint.gradient`.
  public static var mint: Color { .mint }
  /// The start of `.teal.gradient`.
  public static var teal: Color { .teal }
  /// The start of `.cyan.gradient`.
  public static var cyan: Color { .cyan }
  /// The start of `.blue.gradient`.
  public static var blue: Color { .blue }
  /// The start of `.indigo.gradient`.
  public static var indigo: Color { .indigo }
  /// The start of `.purple.gradient`.
  public static var purple: Color { .purple }
  /// The start of `.pink.gradient`.
  public static var pink: Color { .pink }
  /// The start of `.brown.gradient`.
  public static var brown: Color { .brown }
  /// The start of `.gray.gradient`.
  public static var gray: Color { .gray }
  /// The start of `.black.gradient`.
  public static var black: Color { .black }
  /// The start of `.white.gradient`.
  public static var white: Color { .white }
  /// The start of `.primary.gradient`.
  public static var primary: Color { .primary }
  /// The start of `.secondary.gradient`.
  public static var secondary: Color { .secondary }
  /// The start of `.accentColor.gradient`.
  public static var accentColor: Color { .accentColor }
}
