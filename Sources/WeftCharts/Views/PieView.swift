/// Sectors as a list, in which each item has its slice and its tooltip.
struct PieView: View {
  private let sectors: [Sector]
  private let chooser: Chooser?

  init(sectors: [Sector], options: ChartOptions) {
    self.sectors = sectors
    chooser = options.angleSelection.map { selection in
      let total = selection.get().flatMap { Double(plotValue: $0) } ?? .nan
      return Chooser(
        selection: selection, values: sectors.map(\.tooltip.id),
        selected: sectors.first { $0.totals.contains(total) }?.tooltip.id,
        isRightToLeft: options.formats.isRightToLeft)
    }
  }

  var body: some View {
    ul(.class("weft-chart-body weft-chart-pie")) {
      ForEach(sectors.indices) { place in
        let sector = sectors[place]
        let center =
          "--u:\(sector.center.x.markup(decimals: 0));--v:\(sector.center.y.markup(decimals: 0))"
        li(.attribute("style", center)) {
          svg(.attribute("viewBox", "-100 -100 200 200"), .aria("hidden", true)) {
            SVG.path(
              .attribute("d", sector.path), .style("color", sector.color.css),
              .attribute("stroke-width", sector.outline.markup()),
              .attribute("opacity", sector.opacity?.markup()))
          }
          sector.tooltip.box
        }
        .choosing(sector.tooltip.id, with: chooser)
      }
    }
    .movingSelection(with: chooser)
  }
}
