/// How content keeps its proportions in a box of other proportions.
public enum ContentMode: Sendable {
  /// All of it shows, and some of the box may stay empty.
  case fit
  /// It covers the box, and some of it may be cut off.
  case fill
}
