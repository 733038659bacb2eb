"""What a gravity run's files say. Everything here makes plain `solar.base.report` values."""
