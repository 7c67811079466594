"""Where a writer puts 読点: a model of the gap after each modifier."""
