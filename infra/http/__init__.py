"""The HTTP API: routes, and what guards them."""
