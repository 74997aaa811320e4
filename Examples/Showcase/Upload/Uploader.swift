import Weft

struct Uploader: View {
  var body: some View { section(.class("card")) }
}
