import Weft

struct ControlExhibits: View {
  var body: some View { EmptyView() }
}
