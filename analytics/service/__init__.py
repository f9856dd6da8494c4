"""The HTTP API and the web page. `analytics serve` starts them."""
