using Microsoft.AspNetCore.Components;

namespace Peer.Table;

public class Row
{
  public int Id { get; set; }
  public string Label { get; set; } = "";
}

/// The table's rows, and what its controls do to them.
public abstract partial class TableBase<TRow> where TRow : Row
{
  protected readonly List<TRow> Rows = [];
  protected int? Selection;
  private readonly Dice dice = new();
  private int lastId;

  protected abstract RenderFragment Content { get; }

  protected abstract TRow MakeRow(int id, string label);

  protected void Run() => Replace(1_000);

  protected void RunLots() => Replace(10_000);

  protected void Add() => Append(1_000);

  protected void Update()
  {
    for (var index = 0; index < Rows.Count; index += 10) Rows[index].Label += " !!!";
  }

  protected void SwapRows()
  {
    if (Rows.Count >= 999) Swap(1, 998);
  }

  protected void Reverse() => Rows.Reverse();

  protected void Shuffle()
  {
    for (var index = Rows.Count - 1; index > 0; index--) Swap(index, dice.Roll(index + 1));
  }

  protected void Clear()
  {
    Rows.Clear();
    Selection = null;
  }

  private void Replace(int count)
  {
    Clear();
    Append(count);
  }

  private void Append(int count)
  {
    for (var made = 0; made < count; made++) Rows.Add(MakeRow(++lastId, dice.Label()));
  }

  private void Swap(int first, int second) =>
    (Rows[first], Rows[second]) = (Rows[second], Rows[first]);
}
