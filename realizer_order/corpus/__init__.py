"""From a user's files to counted examples: sources are cut into batches, each batch
gives a shard of counts, and the shards are merged."""
