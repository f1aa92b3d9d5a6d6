"""The compiled kernels. Their sources are in pyx/. If one is missing, none of them is used.

Beyond its family's interface, a solver may take `without` and `log`, by which tests and benchmarks
turn one of its `METHODS` off and learn which one decided. `avx2` is no family: `walls` imports it
if the processor can run it.
"""

from gridbfs._backends.native import coins, marbles, reader, rules, terrain, walls

__all__ = ["coins", "marbles", "reader", "rules", "terrain", "walls"]
