"""The part of ISEbench that needs the toolchain: the pipeline, its workers and the CLI."""
