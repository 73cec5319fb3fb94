"""One method a file. Each is a generator of frozen step records."""
