import Weft

struct ScriptPages: Routes {
  var routes: some Routes {}
}
