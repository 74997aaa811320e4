import Weft

struct SavingPages: Routes {
  var routes: some Routes {}
}
