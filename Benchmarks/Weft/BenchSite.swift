import Weft

/// The benchmark's pages that the Showcase lacks. They use only what the first release has, so that
/// any commit can build them.
@main struct BenchSite: App {
  var routes: some Routes {
    Page("/form/16") { SurveyForm(sectionCount: 1) }
    Page("/form/64") { SurveyForm(sectionCount: 4) }
    Page("/orders") { OrderDesk() }
    Page("/growth") { Growth() }
  }
}
