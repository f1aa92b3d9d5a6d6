tile_search: object
