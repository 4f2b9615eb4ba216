"""The question: a workload, the platforms on offer, a goal and limits."""

import unicodedata
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, model_validator

from isebench.schema.compilers import DEFAULT_COMPILER
from isebench.schema.matrix import Title
from isebench.schema.memory import IDEAL, MemoryChoice
from isebench.schema.options import RunOptions, SourcesId
from isebench.schema.payload import PayloadRequest
from isebench.schema.spec import DEFAULT_CORE, ExtensionSet
from isebench.schema.technology import NonNegative, Positive
from isebench.schema.values.limits import Inputs, Name, Request, items
from isebench.schema.values.numbers import WHOLE

MAX_ITEMS = 64
MAX_PLATFORMS = 12
MAX_COUNT = 10**12
MAX_FILE_LENGTH = 2**20
_MAX_GE = 10**9
_LEAST_UM2, _MAX_UM2 = 1000, 10**10

Goal = Literal["cycles", "energy"]


def _not_a_truth_value(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("Input should be a valid number")
    return value


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _one_line(text: str) -> str:
    return " ".join(
        "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text).split()
    )


def _in_square_micrometres(area: float) -> float:
    if area < _LEAST_UM2:
        raise ValueError("Give it in square micrometres, of which 1 mm² has 1,000,000")
    return area


_NUMBER = BeforeValidator(_not_a_truth_value)
_Bytes = Annotated[int, Field(ge=0, le=2**40), WHOLE]
_Silicon = Annotated[
    float, Field(ge=0, le=_MAX_UM2), _NUMBER, AfterValidator(_in_square_micrometres)
]
_Words = Annotated[str, Field(max_length=1000), AfterValidator(_one_line)]


class WorkloadItem(RunOptions, Request):
    """A spec without `extensions`, and how often the chip does it."""

    algorithm: Name
    operation: Name | None = Field(None, description="By default, the algorithm's first.")
    implementation: Name | None = Field(
        None, description="A style. By default, the best one for each chip is chosen."
    )
    payload: PayloadRequest | None = Field(
        None, description="By default, the size of `inputs.message`, or else `zigbee`."
    )
    inputs: Inputs = Field({}, description="Exact bytes by name.")
    core: Name | None = Field(
        None, description="All items run on one chip, so prefer the request's `platforms`."
    )
    memory_system: MemoryChoice | None = Field(None, description="As for `core`.")
    compiler: Name | None = Field(None, description="As for `core`.")
    count: Annotated[float, Field(ge=0, le=MAX_COUNT, allow_inf_nan=False), _NUMBER] = Field(
        1, description="With 0, the item takes memory and no time."
    )
    label: Annotated[str, Field(max_length=100), AfterValidator(_one_line)] = Field(
        "", description="What the item is for, such as `Sensor report`."
    )
    note: _Words = Field("", description="Where the count comes from. The report repeats it.")


class PlatformRequest(Request):
    """A core, a memory system and a compiler that the chip may have."""

    core: Name = DEFAULT_CORE
    memory_system: MemoryChoice = IDEAL
    compiler: Name = DEFAULT_COMPILER
    cache_ge: Annotated[float, Field(ge=0, le=_MAX_GE), _NUMBER] | None = Field(
        None,
        description="The area assumed for the memory system's cache, which is not synthesized. "
        "By default 19,300 GE for each 4,096 bytes, as IHP's SG13G2 SRAM macro has.",
    )


def _from_core(value: Any) -> Any:
    return {"core": value} if isinstance(value, str) else value


class AdviceRequest(Request):
    """Only `workload` is required."""

    title: Title = ""
    description: _Words = Field("", description="What the workload stands for, for the report.")
    references: Annotated[list[_Words], items(20)] = Field(
        [], description="The documents that the description and the items' notes rest on."
    )
    workload: Annotated[list[WorkloadItem], items(MAX_ITEMS)] = Field(min_length=1)
    platforms: Annotated[
        list[Annotated[PlatformRequest, BeforeValidator(_from_core)]], items(MAX_PLATFORMS)
    ] = Field(
        [],
        description="Added area and speed-up are counted from the first, without extensions. "
        "By default, Ibex on ideal memory with GCC.",
    )
    goal: Annotated[Goal, BeforeValidator(_lower)] = "cycles"
    budget_ge: Annotated[float, Field(ge=-_MAX_GE, le=_MAX_GE), _NUMBER] | None = Field(
        None,
        description="The most area to add to the first platform, in gate equivalents. "
        "Below 0, it asks for a smaller core.",
    )
    max_flash_bytes: _Bytes | None = Field(None, description="For the code and its constants.")
    max_ram_bytes: _Bytes | None = Field(
        None, description="For static variables and the stack, without the caller's buffers."
    )
    max_silicon_um2: _Silicon | None = Field(
        None,
        description="For the whole chip, in square micrometres: the core, its units, any cache, "
        "and the memory that the firmware needs.",
    )
    constant_time: bool = Field(
        False, description="Only code in which the timing check finds no difference."
    )
    extensions: ExtensionSet | None = Field(
        None, description="Consider only these. By default, all of the catalog and the plug-ins."
    )
    technology: Name | None = Field(
        None, description="The profile of the catalog that prices energy. By default, its first."
    )
    battery_mwh: Annotated[Positive, _NUMBER] | None = Field(
        None, description="For the battery's life. By default, the profile's."
    )
    sleep_uw: Annotated[NonNegative, _NUMBER] | None = Field(
        None, description="The device's power between the calls. By default, the profile's."
    )
    workloads_per_day: Annotated[float, Field(ge=0, le=MAX_COUNT), _NUMBER] | None = Field(
        None, description="How often the device does the whole workload. By default, once a day."
    )
    sources: SourcesId | None = Field(
        None, description="The id of stored sources, whose plug-in joins the catalog."
    )
    synthesize: bool = Field(
        True, description="Ask for the chosen chip's exact area, if it has only an estimate."
    )

    @model_validator(mode="after")
    def _has_one_catalog(self) -> Self:
        """An item may be a spec that was copied whole, with its sources."""
        named = {self.sources, *(item.sources for item in self.workload)} - {None}
        if len(named) > 1:
            raise ValueError("The items name different sources, and a workload can have only one")
        if named:
            self.sources = named.pop()
        return self


class WorkloadFile(Request):
    """A file as it was saved."""

    name: Name = Field("", description="Its ending, .toml, .json or .csv, says the format.")
    base64: Annotated[str, Field(max_length=4 * MAX_FILE_LENGTH // 3 + 4)] | None = Field(
        None, description="The file's bytes, so that its encoding is read as on the command line."
    )
    text: Annotated[str, Field(max_length=MAX_FILE_LENGTH)] | None = Field(
        None, description="In place of `base64`, such as rows pasted from a spreadsheet."
    )


class Scenario(BaseModel):
    """A workload to start from. Each item's `note` says where its count comes from."""

    id: str
    name: str
    summary: str
    references: list[str] = Field(description="The documents that the notes cite.")
    request: AdviceRequest
