import Weft

/// Every view of WeftUI, with no HTML and no CSS.
struct Gallery: View {
  var body: some View {
    VStack(spacing: 20) {
      LayoutExhibits()
      ControlExhibits()
      ListExhibits()
      ShellExhibits()
      MenuExhibits()
      SelectionExhibits()
      InputExhibits()
      ContentExhibits()
    }
    .frame(maxWidth: .infinity)
  }
}
