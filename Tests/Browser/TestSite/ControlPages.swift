import Weft

struct ControlPages: Routes {
  var routes: some Routes {}
}
