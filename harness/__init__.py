"""What both the tests and the benchmarks drive the product with. It imports neither."""
