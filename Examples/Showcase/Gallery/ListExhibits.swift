import Weft

struct ListExhibits: View {
  var body: some View { EmptyView() }
}
