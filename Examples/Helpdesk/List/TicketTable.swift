import Foundation
import Weft

/// The tickets as a table, or on a phone as a list.
struct TicketTable: View {
  let listing: Listing
  @Binding var selection: Set<Ticket.ID>
  @Environment(\.horizontalSizeClass) private var sizeClass
  @Environment(\.navigate) private var navigate

  var body: some View {
    if sizeClass == .compact { list } else { table }
  }

  private var table: some View {
    Table(listing.tickets, selection: $selection, sortOrder: order) {
      TableColumn("Number", value: \.id) { Text("#\($0.id)").foregroundStyle(.secondary) }.width(80)
      TableColumn("Subject", value: \.subject) { ticket in
        subject(of: ticket).lineLimit(1).frame(minWidth: 200, alignment: .leading)
      }
      TableColumn("Customer", value: \.customer) { Text($0.customer).foregroundStyle(.secondary) }
      TableColumn("Status", value: \.status.rawValue) { StatusBadge(status: $0.status) }
      TableColumn("Priority", value: \.priority.rawValue) { PriorityLabel(priority: $0.priority) }
      TableColumn("Assignee") {
        Text($0.assignee?.name ?? "Nobody").foregroundStyle(
          $0.assignee == nil ? .secondary : .primary)
      }
      TableColumn("Updated", value: \.updated) {
        Text($0.updated, format: .dateTime.day().month()).foregroundStyle(.secondary)
      }
      .alignment(.trailing)
    }
    .font(.subheadline)
  }

  private var list: some View {
    List(listing.tickets, selection: $selection) { ticket in
      VStack(alignment: .leading, spacing: 4) {
        subject(of: ticket)
        HStack(spacing: 10) {
          StatusBadge(status: ticket.status)
          PriorityLabel(priority: ticket.priority)
          Spacer()
          Text("#\(ticket.id)").font(.footnote).foregroundStyle(.secondary)
        }
      }
    }
    .toolbar {
      Menu("Sort", systemImage: "arrow.up.arrow.down") {
        ForEach(TicketQuery.Column.allCases, id: \.self) { column in
          Toggle(
            column.rawValue.capitalized,
            isOn: Binding(
              get: { column == listing.query.sort },
              set: { _ in
                sort(
                  by: column,
                  isDescending: column == listing.query.sort && !listing.query.isDescending)
              }))
        }
      }
    }
  }

  private func subject(of ticket: Ticket) -> some View {
    Link(destination: ticket.path) {
      Text(ticket.subject).fontWeight(.medium).foregroundStyle(.primary)
    }
  }

  /// The order in the URL, as the table wants it.
  private var order: Binding<[ColumnSort<Ticket>]> {
    Binding(
      get: { [listing.query.sort.order(isAscending: !listing.query.isDescending)] },
      set: { orders in
        guard let first = orders.first,
          let column = TicketQuery.Column.allCases.first(where: {
            $0.order(isAscending: first.isAscending) == first
          })
        else { return }
        sort(by: column, isDescending: !first.isAscending)
      })
  }

  private func sort(by column: TicketQuery.Column, isDescending: Bool) {
    navigate(
      listing.query.url {
        $0.sort = column
        $0.isDescending = isDescending
      })
  }
}

extension TicketQuery.Column {
  fileprivate func order(isAscending: Bool) -> ColumnSort<Ticket> {
    switch self {
    case .number: ColumnSort(\.id, ascending: isAscending)
    case .subject: ColumnSort(\.subject, ascending: isAscending)
    case .customer: ColumnSort(\.customer, ascending: isAscending)
    case .status: ColumnSort(\.status.rawValue, ascending: isAscending)
    case .priority: ColumnSort(\.priority.rawValue, ascending: isAscending)
    case .updated: ColumnSort(\.updated, ascending: isAscending)
    }
  }
}
