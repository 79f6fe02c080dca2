"""Table files to columns of numbers or text. No imports here: a light child process parses workbooks."""
