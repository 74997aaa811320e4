import Weft

struct Interop: View {
  var body: some View { section(.class("card")) }
}
