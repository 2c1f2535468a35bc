shards: 2
migration: migrate --all
