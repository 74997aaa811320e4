import Weft

struct LongList: View {
  var body: some View { EmptyView() }
}
