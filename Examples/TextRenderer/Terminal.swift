@main enum Terminal {
  static func main() {}
}
