import { Button, Paper, SegmentedControl, Text } from "@mantine/core";
import { useMutation, useQueryClient, useSuspenseQuery } from "@tanstack/react-query";
import { ChartBarBig, Play } from "lucide-react";
import { useCallback } from "react";
import { Link, useParams } from "react-router";

import { api, byId, unwrap } from "../../api/client";
import { useCatalog } from "../../api/queries";
import type { StudyReport } from "../../api/types";
import { ChartCard } from "../../charts/ChartCard";
import type { Ink } from "../../charts/figure";
import { distinct } from "../../shared/collections";
import { CopyLinkButton } from "../../shared/Copy";
import { column, DataTable } from "../../shared/DataTable";
import { defaultProfile, energyNote, pricingOf } from "../../shared/energy";
import { capitalize, count, MISSING, number, times } from "../../shared/format";
import { Note, Page, Section } from "../../shared/Layout";
import { payloadName, setKey, workName } from "../../shared/names";
import { RunStatus } from "../../shared/RunStatus";
import { SetLabel } from "../../shared/SetLabel";
import { Failure } from "../../shared/States";
import { oneOf, useUrlState } from "../../shared/useUrlState";
import { WorkerNotice } from "../../shared/WorkerNotice";
import { Claims } from "./Claims";
import { studyFigure, stylesOf } from "./figure";

type Row = StudyReport["rows"][number];

const DEFAULTS = { c: "", metric: "cycles" };

export default function StudyPage() {
  const id = useParams().id!;
  const catalog = useCatalog();
  const queries = useQueryClient();
  const [state, update] = useUrlState(DEFAULTS);
  const { data: report } = useSuspenseQuery({
    queryKey: ["study", id, state.c],
    queryFn: () =>
      unwrap(
        api.GET("/api/v1/studies/{id}", {
          params: { path: { id }, query: { comparison: state.c || undefined } },
        }),
      ),
    refetchInterval: (query) => (query.state.data?.finished === false ? 400 : false),
  });
  const run = useMutation({
    mutationFn: () => unwrap(api.POST("/api/v1/studies/{id}/run", byId(id))),
    onSuccess: (started) => {
      queries.setQueryData(["study", id, started.comparison_id], started);
      update({ c: started.comparison_id! });
    },
  });

  const { study, rows, means, claims } = report;
  const metrics = distinct(rows.flatMap((row) => Object.keys(row.published)));
  const metric = oneOf(state.metric, ["cycles", ...metrics]);
  const draw = useCallback(
    (ink: Ink) => studyFigure(report, metric, catalog, ink),
    [report, metric, catalog],
  );
  const started = report.comparison_id !== null;
  const source = `Published figures: ${study.citation}, ${study.table}.`;

  const columns = [
    column<Row>("Algorithm", ({ spec }) => workName(catalog, spec)),
    column<Row>("Payload", ({ spec }) => payloadName(catalog, spec.payload)),
    column<Row>("ISE set", ({ spec }) => <SetLabel set={setKey(spec.extensions)} />),
    column<Row>("Published", (row) => number(row.published[metric]), "number"),
    ...stylesOf(report).flatMap((style) => {
      const ours = (row: Row) => row.ours.find((each) => each.implementation === style);
      return [
        column<Row>(`Our ${style}`, (row) => <Ours ours={ours(row)} metric={metric} />, "number"),
        {
          ...column<Row>("Ratio", (row) => <b>{times(ours(row)?.ratios[metric])}</b>, "number"),
          id: style,
        },
      ];
    }),
    ...(rows.some((row) => row.note) ? [column<Row>("The paper's code", (row) => row.note)] : []),
  ];
  return (
    <Page
      title={study.title}
      subtitle={`${study.table} of ${study.citation}`}
      actions={
        started ? (
          <>
            <Button
              component={Link}
              to={`/c/${report.comparison_id}`}
              variant="default"
              leftSection={<ChartBarBig size={15} />}
            >
              Open as a comparison
            </Button>
            <CopyLinkButton />
          </>
        ) : (
          rows.length > 0 && (
            <Button
              leftSection={<Play size={15} />}
              loading={run.isPending}
              onClick={() => run.mutate()}
            >
              Measure these rows
            </Button>
          )
        )
      }
    >
      <Failure error={run.error} />
      {!report.finished && <WorkerNotice />}
      <Paper className="card tinted" component="section" aria-label="Finding">
        {report.finished && !claims.length && means.length > 0 && (
          <Text fw={550} mb={6}>
            Published cycles over ours, as a geometric mean:{" "}
            {means
              .map(
                (mean) =>
                  `${times(mean.cycles)} for ${mean.implementation} ${mean.accelerated ? "with extensions" : "software"} (${count(mean.rows, "row")})`,
              )
              .join(", ")}
            .
          </Text>
        )}
        <Text size="sm">
          <b>Why they differ.</b> {study.why}
        </Text>
      </Paper>
      {claims.length > 0 && (
        <Claims
          claims={claims}
          note={
            rows.length
              ? `${source} A saving is the mean over the rows below, each against its own software. ${energyNote(pricingOf(defaultProfile(catalog)))}`
              : source
          }
        />
      )}
      {rows.length > 0 && (
        <Section
          title={capitalize(metric)}
          subtitle={
            started
              ? "A ratio is the published figure over ours, so above 1, ours is lower."
              : "Only the paper's figures so far."
          }
          actions={
            <SegmentedControl
              size="xs"
              aria-label="Figure"
              data={metrics}
              value={metric}
              onChange={(metric) => update({ metric })}
            />
          }
        >
          <DataTable label="Published and measured" columns={columns} rows={rows} />
          <Note>{source} They are the authors' measurements, not ours.</Note>
        </Section>
      )}
      {started && report.finished && (
        <ChartCard
          title={`Against the published ${metric}`}
          subject={study.title}
          draw={draw}
          whenEmpty="None of these runs has a result."
          caption="The dashed line is the published figure. To its right, ours is lower."
          method={`${source} Ours are verified runs of ISEbench on RTL.`}
          revision={metric}
        />
      )}
    </Page>
  );
}

function Ours({ ours, metric }: { ours?: Row["ours"][number]; metric: string }) {
  if (!ours?.status) return MISSING;
  return (
    <Link to={`/runs/${ours.run_id}`}>
      {ours.status === "succeeded" ? (
        number(ours.figures[metric])
      ) : (
        <RunStatus run={{ status: ours.status, stage: null }} />
      )}
    </Link>
  );
}
