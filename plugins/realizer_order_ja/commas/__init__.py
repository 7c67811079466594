"""Where a writer puts 読点: a log-linear model of the gap after each modifier."""
