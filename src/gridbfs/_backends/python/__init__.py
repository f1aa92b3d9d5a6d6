"""The fallback: each search in its plainest form. Read these first, then the kernels in pyx/."""
