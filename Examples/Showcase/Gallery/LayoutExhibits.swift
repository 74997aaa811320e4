import Weft

struct LayoutExhibits: View {
  var body: some View { Exhibit("Text") { Text("Hello") } }
}
