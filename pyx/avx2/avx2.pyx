"""The tile search once more, compiled for AVX2. Import it only where the processor has that."""

from cpython.pycapsule cimport PyCapsule_New

from walls.tiles cimport search_tiles

tile_search = PyCapsule_New(<void*>search_tiles, NULL, NULL)
