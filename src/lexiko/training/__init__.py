"""Self-play, matches, benchmarks, and learning from them."""
