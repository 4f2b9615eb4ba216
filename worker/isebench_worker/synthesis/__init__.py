"""Area and energy from gates. Yosys and the Liberty parser run in child processes."""
