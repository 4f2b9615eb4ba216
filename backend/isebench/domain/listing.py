"""The catalog as clients see it: the manifests, less what only a build needs."""

from pydantic import BaseModel, Field

from isebench.domain.catalog import Catalog
from isebench.domain.comparison import MAX_RUNS
from isebench.domain.kinds import KINDS
from isebench.domain.manifests import Algorithm, Instruction, Size
from isebench.domain.payload import MAX_PAYLOAD_BYTES, NAMED_PAYLOADS
from isebench.domain.spec import OPTIMIZATIONS
from isebench.domain.technology import Technology
from isebench.settings import Settings


class Entry(BaseModel):
    id: str
    name: str
    summary: str


class StyleEntry(BaseModel):
    id: str
    extension_sets: list[list[str]] = Field(description="The sets that it has code for.")


class OperationEntry(BaseModel):
    id: str
    inputs: list[str] = Field(description="The names that a spec's `inputs` may have.")
    outputs: list[str]
    payload_sizes: list[str] = Field(description="The sizes that a payload sets, if it takes one.")


class AlgorithmEntry(Entry):
    kind: str
    kind_name: str
    standard: str
    operations: list[OperationEntry] = Field(description="The first is the default.")
    implementations: list[StyleEntry]
    sizes: dict[str, Size]


class ExtensionEntry(Entry):
    standard: str
    ratified: bool
    instructions: dict[str, Instruction]


class CoreEntry(Entry):
    xlen: int
    slow: bool = Field(description="Its runs wait in a lane of their own.")
    counters: dict[str, str] = Field(description="What each counter counts.")


class PayloadEntry(Entry):
    message_bytes: int
    ad_bytes: int


class Limits(BaseModel):
    max_message_bytes: int
    max_ad_bytes: int
    max_comparison_runs: int
    max_cycles: int
    max_seconds: int = Field(
        description="For a run's simulator, and for each call of its compiler."
    )
    max_memory_mb: int = Field(description="Likewise.")
    max_request_bytes: int
    max_queued_runs: int
    max_queued_runs_per_client: int
    max_submissions_per_minute: int = Field(description="For each client.")


class Listing(BaseModel):
    algorithms: list[AlgorithmEntry]
    extensions: list[ExtensionEntry]
    cores: list[CoreEntry]
    payloads: list[PayloadEntry]
    optimizations: list[str]
    technologies: list[Technology] = Field(description="Runs are stored under the first.")
    limits: Limits


def list_catalog(catalog: Catalog, technologies: list[Technology], settings: Settings) -> Listing:
    return Listing(
        algorithms=[_algorithm(catalog, algorithm) for algorithm in catalog.algorithms.values()],
        extensions=[ExtensionEntry(**dict(unit)) for unit in catalog.extensions.values()],
        cores=[CoreEntry(**dict(core)) for core in catalog.cores.values()],
        payloads=[PayloadEntry(id=name, **vars(p)) for name, p in NAMED_PAYLOADS.items()],
        optimizations=list(OPTIMIZATIONS),
        technologies=technologies,
        limits=Limits(
            max_message_bytes=MAX_PAYLOAD_BYTES,
            max_ad_bytes=MAX_PAYLOAD_BYTES,
            max_comparison_runs=MAX_RUNS,
            **settings.model_dump(include=set(Limits.model_fields)),
        ),
    )


def _algorithm(catalog: Catalog, algorithm: Algorithm) -> AlgorithmEntry:
    return AlgorithmEntry(
        **algorithm.model_dump(include={"id", "name", "summary", "kind", "standard"}),
        sizes=algorithm.sizes,
        kind_name=KINDS[algorithm.kind].name,
        operations=[
            OperationEntry(
                id=operation.id,
                inputs=list(operation.takes),
                outputs=list(operation.outputs),
                payload_sizes=list(operation.payload_sizes),
            )
            for operation in algorithm.operations.values()
        ],
        implementations=[
            StyleEntry(id=style, extension_sets=catalog.useful_sets(algorithm, style))
            for style in catalog.styles(algorithm)
        ],
    )
