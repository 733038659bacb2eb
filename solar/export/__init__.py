"""A run's files: the workbook, the CSV table and the plots."""
