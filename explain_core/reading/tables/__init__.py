"""Table files to columns of numbers or text. Nothing is imported here: a workbook is parsed in a light
child."""
