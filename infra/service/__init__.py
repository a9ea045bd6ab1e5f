"""The running service: live games, the worker and the followers. It knows nothing of HTTP but its statuses."""
