"""Read what is laid out in cells. `regions` parts a sheet, and `delimited` reads CSV."""
