"""What passes between callers, the core and plugins: requests, scores, results and
hooks."""
