"""The ready puzzles, each with its letters, rules and look. Import them from `gridbfs`."""
