import { expect, it } from "vitest";

import { fromMatrix, fromUrl, sweep, toMatrix, toUrl } from "./form";

const BLANK = fromUrl({ search: "", hash: "" });
const FULL = {
  ...BLANK,
  title: "A & B, #1 + 100%",
  algorithms: ["sha-256", "aes-128-ccm"],
  payloads: ["ipv6", "100+8"],
  sets: ["zbkb_zknh"],
  styles: ["fast"],
  operations: ["decrypt"],
  optimization: "O3",
  variableTiming: true,
  seed: 7,
  inputs: { key: "00 ff" },
};

it("survives the address and the matrix", () => {
  expect(toUrl(BLANK)).toEqual({ search: "", hash: "" });
  for (const form of [FULL, { ...BLANK, payloads: [] }]) expect(fromUrl(toUrl(form))).toEqual(form);
  expect(fromMatrix(toMatrix(FULL))).toEqual(FULL);
});

it("reads an address typed by hand", () => {
  const form = fromUrl({ search: "?sets=zknh+zbkb&payloads=100+8", hash: "#main" });
  expect(form).toMatchObject({ sets: ["zbkb_zknh"], payloads: ["100+8"], inputs: {} });
});

it("lets a pasted message, even an empty one, replace the payloads", () => {
  expect(toMatrix({ ...FULL, inputs: { message: "" } }).payloads).toEqual([]);
});

it("sweeps from end to end without repeats", () => {
  expect(sweep(16, 256, 5, true)).toEqual([16, 32, 64, 128, 256]);
  expect(sweep(0, 100, 3, false)).toEqual([0, 50, 100]);
  expect(sweep(0, 2, 9, true)).toEqual([0, 1, 2]);
});
