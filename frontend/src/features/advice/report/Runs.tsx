import { Button } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";

import { useCatalog } from "../../../api/queries";
import type { Advice } from "../../../shared/advice/types";
import { setKey } from "../../../shared/catalog/names";
import { SetLabel } from "../../../shared/catalog/SetLabel";
import { column, DataTable } from "../../../shared/ui/DataTable";
import { Section } from "../../../shared/ui/Layout";
import { count, number } from "../../../shared/values/format";

type Row = Advice["runs"][number];

export const itemName = ({ request, item_names }: Advice, index: number) =>
  request.workload[index]?.label || item_names[index]!;

/** The query string with which another page prices energy as this advice does. */
function usePrices({ request }: Advice) {
  const [usual, ...others] = useCatalog().technologies;
  const profile = others.find(({ id }) => id === request.technology && id !== usual!.id);
  const asked = {
    technology: profile?.id,
    mwh: request.battery_mwh,
    sleep: request.sleep_uw,
  };
  const given = Object.entries(asked).flatMap(([name, v]) => (v == null ? [] : [[name, `${v}`]]));
  return String(new URLSearchParams(given));
}

export function RunLink(props: { advice: Advice; id: string; children: ReactNode }) {
  const search = usePrices(props.advice);
  return <Link to={{ pathname: `/runs/${props.id}`, search }}>{props.children}</Link>;
}

export function Runs({ advice }: { advice: Advice }) {
  const { runs, platforms, best, comparison_id } = advice;
  const search = usePrices(advice);
  const [shown, setShown] = useState(false);
  const unused = runs.filter(({ left_out }) => left_out).length;
  const columns = [
    column<Row>("Item", ({ id, items }) => (
      <RunLink {...{ advice, id }}>{advice.item_names[items[0]!]}</RunLink>
    )),
    ...(platforms.length > 1
      ? [column<Row>("Platform", ({ platform }) => platforms[platform]?.name)]
      : []),
    column<Row>("Style", ({ style }) => style),
    column<Row>("ISE set", ({ extensions }) => <SetLabel set={setKey(extensions)} />),
    column<Row>("Cycles", ({ cycles }) => number(cycles), "number"),
    column<Row>("Energy (nJ)", ({ energy_pj: pj }) => number(pj && pj / 1000, 1), "number"),
    column<Row>("Flash (bytes)", ({ flash_bytes }) => number(flash_bytes), "number"),
    column<Row>("RAM (bytes)", ({ ram_bytes }) => number(ram_bytes), "number"),
    column<Row>(
      "Remark",
      ({ id, status, left_out }) =>
        left_out ??
        (status === "succeeded" ? best?.runs.includes(id) && "On the recommended chip" : status),
      "prose",
    ),
  ];
  return (
    <Section
      title="Every run behind it"
      subtitle={`${count(runs.length, "run")} on real RTL. One has a result only if its output agrees with the algorithm's oracle.${unused ? ` No chip uses ${number(unused)} of them, and the list says why.` : ""}`}
      actions={
        <>
          <Button
            variant="default"
            size="xs"
            aria-expanded={shown}
            onClick={() => setShown(!shown)}
          >
            {shown ? "Hide the runs" : "List the runs"}
          </Button>
          {comparison_id && (
            <Button
              component={Link}
              to={{ pathname: `/c/${comparison_id}`, search }}
              variant="default"
              size="xs"
            >
              Open as a comparison
            </Button>
          )}
        </>
      }
    >
      {shown && <DataTable label="Runs" columns={columns} rows={runs} />}
    </Section>
  );
}
