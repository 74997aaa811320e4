import Weft

/// 100,000 rows. The data is a range, and only the rows near the viewport are ever built.
struct LongList: View {
  private static let tints: [Color] = [.indigo, .blue, .teal, .green, .orange, .pink, .purple]

  var body: some View {
    List(1..<100_001) { number in
      HStack(spacing: 12) {
        Self.tints[number % Self.tints.count].frame(width: 10, height: 10).cornerRadius(5)
        Text("Row \(number)").monospacedDigit()
      }
    }
    .lazy()
    .frame(height: 528)
    .attributes(.id("rows"))
    .accessibilityLabel("Rows")
  }
}
