"""The static site and the pages to print."""
