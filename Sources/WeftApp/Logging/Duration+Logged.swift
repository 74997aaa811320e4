extension Duration {
  /// To a tenth, for a log.
  var milliseconds: Double { (self / .microseconds(100)).rounded() / 10 }
}
