"""What pricing adds to the energy model: processes, batteries, and the words for both."""
