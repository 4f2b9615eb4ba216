import { ActionIcon, NativeSelect, Select, Text, Textarea, TextInput } from "@mantine/core";
import { X } from "lucide-react";
import { useId, useMemo } from "react";

import { useCatalog } from "../../../api/queries";
import type { Algorithm, Catalog, Operation } from "../../../api/types";
import type { Item } from "../../../shared/advice/types";
import { algorithmsByKind, stylesOn } from "../../../shared/catalog/algorithms";
import { payloadText } from "../../../shared/catalog/names";
import { findAlgorithms } from "../../../shared/catalog/search";
import { distinct } from "../../../shared/values/collections";
import { NumberField } from "../../../shared/values/NumberField";
import { COUNT, MAX_NOTE_LENGTH, withCount } from "../request";

interface Props {
  item: Item;
  index: number;
  cores: string[];
  errorAt: (field: string) => string | undefined;
  /** Without an item, it is removed. */
  onChange: (item?: Item) => void;
}

const IN_COLUMNS = [
  "algorithm",
  "operation",
  "payload",
  "implementation",
  "count",
  "label",
  "note",
];

const operationOf = (algorithm: Algorithm | undefined, item: Item) =>
  algorithm?.operations.find(({ id }) => id === item.operation) ?? algorithm?.operations[0];

const takesPayload = ({ payload_sizes, lengths }: Operation) =>
  payload_sizes.length > 0 || Object.keys(lengths).length > 0;

const stylesOf = (algorithm: Algorithm | undefined, cores: string[]) =>
  distinct(algorithm ? stylesOn(algorithm, cores).map(({ id }) => id) : []);

/** After another algorithm or operation is chosen, the item keeps only what that has. */
function fitted(item: Item, catalog: Catalog, cores: string[]): Item {
  const algorithm = catalog.algorithms.find(({ id }) => id === item.algorithm);
  const operation = operationOf(algorithm, item);
  if (!operation) return item;
  const hasMessage = operation.payload_sizes.length > 0;
  return {
    ...item,
    operation: operation.id,
    payload: hasMessage ? item.payload : undefined,
    implementation: stylesOf(algorithm, cores).find((id) => id === item.implementation),
  };
}

/** A link may name what this server lacks. It stays in sight, and the server says what is wrong. */
const including = (ids: string[], chosen?: string | null) =>
  distinct([...ids, ...(chosen ? [chosen] : [])]);

export function ItemRows({ item, index, cores, errorAt, onChange }: Props) {
  const catalog = useCatalog();
  const listId = useId();
  const algorithm = catalog.algorithms.find(({ id }) => id === item.algorithm);
  const operation = operationOf(algorithm, item);
  const groups = useMemo(
    () =>
      algorithmsByKind(catalog.algorithms).map((kind) => ({
        group: kind[0].kind_name,
        items: kind.map(({ id, name }) => ({ value: id, label: name })),
      })),
    [catalog],
  );
  const field = (name: string, label: string) => ({
    size: "xs",
    "aria-label": `${label} of item ${index + 1}`,
    error: errorAt(name),
  });
  const payload = item.payload == null ? "" : payloadText(item.payload);
  const hasPayload = !!payload || (!!operation && takesPayload(operation));
  const others = Object.entries(item).filter(([name]) => !IN_COLUMNS.includes(name));

  return (
    <tbody>
      <tr>
        <td data-label="Algorithm">
          <Select
            {...field("algorithm", "Algorithm")}
            placeholder="Search"
            searchable
            selectFirstOptionOnChange
            allowDeselect={false}
            autoFocus={!item.algorithm}
            comboboxProps={{ keepMounted: false }}
            nothingFoundMessage="No algorithm matches"
            data={algorithm || !item.algorithm ? groups : [item.algorithm, ...groups]}
            filter={({ search }) => matching(catalog, groups, search)}
            value={item.algorithm || null}
            onFocus={(event) => event.currentTarget.select()}
            onChange={(id) => id && onChange(fitted({ ...item, algorithm: id }, catalog, cores))}
          />
        </td>
        <td data-label="Operation">
          <NativeSelect
            {...field("operation", "Operation")}
            disabled={!item.algorithm}
            data={including(algorithm?.operations.map(({ id }) => id) ?? [], item.operation)}
            value={item.operation ?? operation?.id ?? ""}
            onChange={({ currentTarget: { value } }) =>
              onChange(fitted({ ...item, operation: value }, catalog, cores))
            }
          />
        </td>
        <td data-label="Payload">
          <TextInput
            {...field("payload", "Payload")}
            disabled={!hasPayload}
            placeholder={hasPayload ? usualPayload(item, operation) : "None"}
            list={listId}
            autoComplete="off"
            value={payload}
            onChange={(event) => onChange({ ...item, payload: event.currentTarget.value })}
          />
          <datalist id={listId}>
            {catalog.payloads.map(({ id, message_bytes, ad_bytes }) => (
              <option key={id} value={id} label={`${message_bytes}+${ad_bytes} bytes`} />
            ))}
          </datalist>
        </td>
        <td data-label="Style">
          <NativeSelect
            {...field("implementation", "Style")}
            data={[
              { value: "", label: "The best one" },
              ...including(stylesOf(algorithm, cores), item.implementation),
            ]}
            value={item.implementation ?? ""}
            onChange={(event) => onChange({ ...item, implementation: event.currentTarget.value })}
          />
        </td>
        <td data-label="Count">
          <NumberField
            {...field("count", "Count")}
            {...COUNT}
            value={item.count ?? 1}
            onChange={(count: number) => onChange(withCount(item, count))}
          />
        </td>
        <td data-label="What it is for">
          <TextInput
            {...field("label", "Purpose")}
            placeholder="Optional"
            maxLength={100}
            value={item.label ?? ""}
            onChange={(event) => onChange({ ...item, label: event.currentTarget.value })}
          />
        </td>
        <td>
          <ActionIcon
            variant="subtle"
            color="gray"
            aria-label={`Remove item ${index + 1}`}
            onClick={({ detail }) => detail < 2 && onChange()}
          >
            <X size={16} />
          </ActionIcon>
        </td>
      </tr>
      <tr>
        <td colSpan={6}>
          <Textarea
            {...field("note", "Note")}
            variant="unstyled"
            className="note"
            placeholder="Where the count comes from, for the report"
            rows={1}
            maxLength={MAX_NOTE_LENGTH}
            value={item.note ?? ""}
            onChange={(event) => onChange({ ...item, note: event.currentTarget.value })}
          />
          {others.length > 0 && (
            <Text size="xs" c="dimmed" lineClamp={2}>
              Also given: {others.map(([name, v]) => `${name} ${JSON.stringify(v)}`).join(", ")}
            </Text>
          )}
        </td>
      </tr>
    </tbody>
  );
}

function usualPayload({ inputs = {} }: Item, operation: Operation | undefined) {
  if (!operation?.payload_sizes.length) return "The usual lengths";
  return "message" in inputs ? "As the given message" : "zigbee";
}

type Groups = { group: string; items: { value: string; label: string }[] }[];

/** By name if that finds any, so that Enter takes what was typed. Else by kind or extension too. */
function matching(catalog: Catalog, groups: Groups, search: string): Groups {
  const fold = (text: string) => text.toLowerCase().replace(/[^a-z0-9]/g, "");
  if (!fold(search)) return groups;
  const named = catalog.algorithms
    .filter(({ name }) => fold(name).includes(fold(search)))
    .sort((a, b) => a.name.length - b.name.length);
  const found = named.length ? named : findAlgorithms(catalog, search);
  const items = found.map(({ id, name }) => ({ value: id, label: name }));
  return items.length ? [{ group: "Matches", items }] : [];
}
