"""Advice: which chip to build for a workload."""

from isebench.schema.advice.answer import (
    Advice,
    AdviceProgress,
    AdviceRun,
    Answer,
    BudgetStep,
    Candidate,
    ChipPlatform,
    Contribution,
    CyclePart,
    ExactArea,
    ItemFigures,
    Remark,
)
from isebench.schema.advice.request import (
    AdviceRequest,
    PlatformRequest,
    Scenario,
    WorkloadFile,
    WorkloadItem,
)

__all__ = [
    "Advice",
    "AdviceProgress",
    "AdviceRequest",
    "AdviceRun",
    "Answer",
    "BudgetStep",
    "Candidate",
    "ChipPlatform",
    "Contribution",
    "CyclePart",
    "ExactArea",
    "ItemFigures",
    "PlatformRequest",
    "Remark",
    "Scenario",
    "WorkloadFile",
    "WorkloadItem",
]
