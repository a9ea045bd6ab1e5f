"""The judge's tools, as the command line and the HTTP API share them."""
