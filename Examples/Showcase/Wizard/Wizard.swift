import Weft

struct Wizard: View {
  var body: some View { EmptyView() }
}
