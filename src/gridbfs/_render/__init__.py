"""Pictures of any puzzle. A Scene says what happened; the terminal draws it in letters, and the
other formats from one Picture of plain shapes."""
