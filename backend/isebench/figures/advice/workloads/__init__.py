"""Where a workload comes from: a user's file, or a scenario."""
