extension Duration {
  /// To a tenth, for a log.
  package var milliseconds: Double { (self / .microseconds(100)).rounded() / 10 }
}
