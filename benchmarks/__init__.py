"""ISEbench's own speed and size. Run them with `./isebench benchmark`."""
