import Weft

struct CompositionPages: Routes {
  var routes: some Routes {}
}
