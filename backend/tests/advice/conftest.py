"""Advice without a server, on the real simulator."""

from datetime import UTC, datetime

import pytest

from isebench.figures.advice.answer import advise
from isebench.figures.advice.measured import measured
from isebench.figures.advice.question import pose
from isebench.schema.advice import Advice, AdviceProgress, AdviceRequest
from isebench.schema.run import Status, new_id, unstored_run


@pytest.fixture(scope="session")
def run_once(bench):
    """Run a spec, or give its earlier run."""
    made = {}

    def run(spec, using=bench):
        if (digest := spec.digest()) not in made:
            made[digest] = unstored_run(spec, using.run(spec), datetime.now(UTC))
        return made[digest]

    run.by_id = lambda run_id: next(each for each in made.values() if each.id == run_id)
    return run


@pytest.fixture(scope="session")
def ask(bench, run_once):
    def answer(*workload, using=bench, **fields):
        question, runs = pose(AdviceRequest(workload=workload, **fields), using.catalog), []
        while (step := advise(question, runs, {})).missing:
            runs += [measured(run_once(s, using), question.technology) for s in step.missing]
        return Advice(
            **dict(step.answer),
            id=new_id(),
            title=question.title,
            status=Status.SUCCEEDED,
            created_at=datetime.now(UTC),
            progress=AdviceProgress(stage="done", finished=len(runs), total=len(runs)),
            request=question.request,
            notices=question.notices,
        )

    return answer
