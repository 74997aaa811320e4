/// Says for each number whether it is part of one longest increasing subsequence, in O(n log n).
///
/// Applied to the old positions of reordered rows, it picks the most rows that can stay put.
func longestIncreasingSubsequence(of numbers: [Int]) -> [Bool] {
  // `ends[n]` is where the best subsequence of length n + 1 found so far ends.
  var ends: [Int] = []
  var predecessors = [Int?](repeating: nil, count: numbers.count)
  for (index, number) in numbers.enumerated() {
    var (low, high) = (0, ends.count)
    while low < high {
      let middle = (low + high) / 2
      if numbers[ends[middle]] < number { low = middle + 1 } else { high = middle }
    }
    predecessors[index] = low > 0 ? ends[low - 1] : nil
    if low == ends.count { ends.append(index) } else { ends[low] = index }
  }

  var isMember = [Bool](repeating: false, count: numbers.count)
  var next = ends.last
  while let index = next {
    isMember[index] = true
    next = predecessors[index]
  }
  return isMember
}
