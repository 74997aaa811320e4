import Weft

struct Chat: View {
  var body: some View { EmptyView() }
}
