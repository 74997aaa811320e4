import Weft

struct SignUp: View {
  var body: some View { section(.class("card")) }
}
