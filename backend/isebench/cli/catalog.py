"""`isebench catalog`: what can be run."""

from collections.abc import Sequence

from rich import box
from rich.table import Table

from isebench.catalog.listing import Entry, list_catalog
from isebench.cli.console import print_table
from isebench.cli.options import AsJson, Plugins, catalog_with
from isebench.figures.technologies import load_technologies
from isebench.settings import Settings


def catalog(
    as_json: AsJson = False,
    plugins: Plugins = None,
) -> None:
    """List the algorithms, extensions, payloads and platforms."""
    settings = Settings()
    technologies = load_technologies(settings.calibration_dir)
    listing = list_catalog(catalog_with(plugins), technologies, settings)
    if as_json:
        print(listing.model_dump_json(indent=2))
        return
    algorithms = Table("Algorithm", "Operations", "Styles", "Helped by", box=box.SIMPLE_HEAD)
    for entry in listing.algorithms:
        styles = entry.implementations
        helpers = sorted({name for style in styles for s in style.extension_sets for name in s})
        columns = ([o.id for o in entry.operations], [style.id for style in styles], helpers)
        algorithms.add_row(entry.id, *(", ".join(column) for column in columns))
    extensions = Table("Extension", "", box=box.SIMPLE_HEAD)
    for extension in listing.extensions:
        extensions.add_row(
            extension.id, " ".join([extension.summary, *extension.refusals.values()])
        )
    payloads = Table("Payload", "Message bytes", "Associated data bytes", box=box.SIMPLE_HEAD)
    for payload in listing.payloads:
        payloads.add_row(payload.id, str(payload.message_bytes), str(payload.ad_bytes))
    platforms = []
    choices: dict[str, Sequence[Entry]] = {"Core": listing.cores, "Memory": listing.memory_systems}
    for heading, entries in (*choices.items(), ("Compiler", listing.compilers)):
        platforms.append(table := Table(heading, "", box=box.SIMPLE_HEAD))
        for choice in entries:
            table.add_row(choice.id, choice.summary)
    for table in (algorithms, extensions, payloads, *platforms):
        print_table(table)
