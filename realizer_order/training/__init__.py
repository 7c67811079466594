"""From a user's files to a model: sources are cut into batches, each batch gives a shard of counts, the shards are
merged, and the backend learns from them."""
