import Weft

struct NavigationPages: Routes {
  var routes: some Routes {}
}
