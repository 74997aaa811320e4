import Weft

/// Every view of WeftUI, with no HTML and no CSS.
struct Gallery: View {
  var body: some View {
    LayoutExhibits()
    ControlExhibits()
    ListExhibits()
  }
}
