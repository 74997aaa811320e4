import WeftFoundation

/// A field for a day, a time or both, in the environment's `timeZone`.
///
/// ```swift
/// DatePicker("Arrival", selection: $arrival, in: today..., displayedComponents: .date)
/// ```
public struct DatePicker: StandardView {
  /// The parts of a date that a picker shows. It leaves the others as they are.
  public struct Components: OptionSet, Codable, Sendable {
    /// The parts as bits.
    public let rawValue: Int

    /// Creates a set from its bits.
    public init(rawValue: Int) {
      self.rawValue = rawValue
    }

    /// The year, the month and the day.
    public static let date = Self(rawValue: 1)
    /// The time of day.
    public static let hourAndMinute = Self(rawValue: 2)
  }

  /// The picker's label.
  public var title: String { titleKey.plain }
  private let titleKey: LocalizedStringKey
  /// The parts of the date that it shows.
  public let displayedComponents: Components
  private let bind: Binder<EmptyView>

  /// Creates a picker.
  public init(
    _ titleKey: LocalizedStringKey, selection: Binding<Date>,
    displayedComponents: Components = [.date, .hourAndMinute]
  ) {
    self.init(titleKey, displayedComponents) { AnyView($0.bind(selection)) }
  }

  /// Creates a picker that may be left blank.
  public init(
    _ titleKey: LocalizedStringKey, selection: Binding<Date?>,
    displayedComponents: Components = [.date, .hourAndMinute]
  ) {
    self.init(titleKey, displayedComponents) { AnyView($0.bind(selection)) }
  }

  /// Creates a picker for a date in `range`.
  public init(
    _ titleKey: LocalizedStringKey, selection: Binding<Date>, in range: some InclusiveRange<Date>,
    displayedComponents: Components = [.date, .hourAndMinute]
  ) {
    self.init(titleKey, displayedComponents) { AnyView($0.bind(selection, in: range)) }
  }

  /// Creates a picker for a date in `range`, or none.
  public init(
    _ titleKey: LocalizedStringKey, selection: Binding<Date?>, in range: some InclusiveRange<Date>,
    displayedComponents: Components = [.date, .hourAndMinute]
  ) {
    self.init(titleKey, displayedComponents) { AnyView($0.bind(selection, in: range)) }
  }

  private init(
    _ titleKey: LocalizedStringKey, _ components: Components, bind: @escaping Binder<EmptyView>
  ) {
    self.titleKey = titleKey
    displayedComponents = components
    self.bind = bind
  }

  /// A date or time `input` with its label.
  public var body: some View {
    LabelledControl(kind: Self.self, title: title, label: titleKey.asLabel) {
      bind($0.control(input(.type(type)), "weft-input"))
    }
  }

  private var type: HTMLAttribute.ControlType {
    switch displayedComponents {
    case .date: .date
    case .hourAndMinute: .time
    default: .datetimeLocal
    }
  }
}
