import { expect, it } from "vitest";

import type { RunSpec } from "../../../api/types";
import { run } from "../../../testing";
import { waitCurves } from "../figures/waits";
import { gain } from "../model/entries";
import { analysed } from "../model/testing";
import { aboutPlatforms } from "./platforms";

const SLOW = { memory_system: { wait_states: 5 } };
const ZKNE = { extensions: ["zkne"] };
const ASCON = { algorithm: "ascon" };

const said = (...made: [number, Partial<RunSpec>][]) =>
  aboutPlatforms(analysed(made.map(([cycles, spec]) => run(cycles, spec))).points, "cycles");

it("says nothing of one platform", () => {
  expect(said([100, {}], [50, ZKNE], [70, ASCON])).toEqual([]);
});

it("says when the winner depends on the platform", () => {
  expect(said([100, {}], [120, ASCON], [300, SLOW], [200, { ...ASCON, ...SLOW }])).toEqual([
    "The winner depends on the platform: AES in software is 1.20× ahead on ideal memory; Ascon in software is 1.50× ahead on flash with 5 wait states.",
  ]);
});

it("takes a lead that the layout of code could give for a tie", () => {
  expect(said([100, {}], [120, ASCON], [206, SLOW], [200, { ...ASCON, ...SLOW }])).toEqual([
    "AES in software is the winner, or within the 5% that the layout of code moves a run from flash, on both platforms.",
  ]);
});

it("names the others that change places, and the speed-up that moves", () => {
  const ideal: Parameters<typeof said> = [
    [100, {}],
    [25, ZKNE],
    [120, ASCON],
  ];
  expect(
    said(...ideal, [300, SLOW], [50, { ...ZKNE, ...SLOW }], [200, { ...ASCON, ...SLOW }]),
  ).toEqual([
    "AES with Zkne is the winner on both platforms. But AES in software is 1.20× ahead of Ascon in software on ideal memory, and 1.50× behind it on flash with 5 wait states.",
    "The speed-up of AES on Zigbee with Zkne runs from 4.00× on ideal memory to 6.00× on flash with 5 wait states.",
  ]);
});

it("takes a speed-up only over the same memory and compiler", () => {
  const clang = { compiler: "clang" };
  const runs = [run(100), run(300, SLOW), run(50, { ...ZKNE, ...SLOW })];
  const { points } = analysed([...runs, run(20, { ...ZKNE, ...clang })]);
  expect(points.map((point) => gain(point, "cycles"))).toEqual([1, 1, 6, null]);
});

it("draws one curve for the runs that differ only in wait states", () => {
  const from = (wait_states: number, cache_bytes = 0) =>
    run(100 + wait_states - cache_bytes, { memory_system: { wait_states, cache_bytes } });
  const { points, view } = analysed([run(100), from(5), from(1), from(5, 64)]);
  const curves = waitCurves(points, view).map(({ name, samples }) => [
    name,
    ...samples.map(({ waits, value }) => `${waits}: ${value}`),
  ]);
  expect(curves).toEqual([
    ["AES · Zigbee · plain flash · Software", "1: 101", "5: 105"],
    ["AES · Zigbee · 64-byte cache · Software", "5: 41"],
  ]);
});

it("filters on a preset without taking every flash for it", () => {
  const { entries } = analysed([run(1, { memory_system: "flash" }), run(2, SLOW)], {
    memories: "flash",
  });
  expect(entries.map(({ values }) => values.cycles)).toEqual([1]);
});
