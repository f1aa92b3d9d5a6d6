"""For each ready puzzle, how `generate` makes its boards."""
