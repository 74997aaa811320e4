namespace Peer.Table;

/// Makes up the same labels and orders as the Showcase.
public sealed class Dice
{
  private static readonly string[] Qualities =
    ["soft", "coarse", "fine", "heavy", "sheer", "plain", "ribbed", "brushed", "faded", "woven"];
  private static readonly string[] Colors =
    ["indigo", "ochre", "ivory", "crimson", "olive", "slate", "amber", "teal", "russet"];
  private static readonly string[] Fabrics =
  [
    "linen", "tweed", "velvet", "cotton", "silk", "denim", "muslin", "flannel", "satin", "wool",
    "canvas",
  ];

  private uint seed = 1;

  public string Label() => $"{Pick(Qualities)} {Pick(Colors)} {Pick(Fabrics)}";

  public int Roll(int limit)
  {
    seed = unchecked(seed * 1_664_525 + 1_013_904_223);
    return (int)(seed >> 16) % limit;
  }

  private string Pick(string[] words) => words[Roll(words.Length)];
}
