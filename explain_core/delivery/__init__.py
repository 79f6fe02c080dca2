"""Charts and results become files: slides, pages, spreadsheets and .why."""
