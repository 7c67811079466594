"""From a request to an order: plugins and rules, the scores of a backend, and the
search."""
