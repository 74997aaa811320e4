@main enum Terminal {
  static func main() {
    run(Screen(Counter(step: 1)), read: { readLine() }, write: { print($0) })
  }

  /// Shows the screen, and again after each line of input, until the input ends.
  static func run(_ screen: Screen, read: () -> String?, write: (String) -> Void) {
    write("Type a button's title to press it. Control-D ends.")
    write(screen.text)
    while let line = read() {
      if !line.allSatisfy(\.isWhitespace), !screen.press(line) {
        write("No button has that title.")
      }
      write(screen.text)
    }
  }
}
