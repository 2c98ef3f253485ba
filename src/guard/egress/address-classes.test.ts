import { BlockList } from "node:net";
import fc from "fast-check";
import { expect, test } from "vitest";
import { mayDial, parseRange } from "./address.js";

const RUNS = { seed: 1, numRuns: 1000 };
const CLOSED = [
  "0.0.0.0/8",
  "10.0.0.0/8",
  "100.64.0.0/10",
  "127.0.0.0/8",
  "169.254.0.0/16",
  "172.16.0.0/12",
  "192.168.0.0/16",
  "198.18.0.0/15",
  "224.0.0.0/3",
];

const dotted = (number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255).join(".");
const closedAddress = fc.tuple(fc.constantFrom(...CLOSED), fc.nat()).map(([range, offset]) => {
  const [network, bits] = range.split("/");
  return network.split(".").reduce((sum, part) => sum * 256 + Number(part), 0) + (offset % 2 ** (32 - bits));
});

test("no spelling or wrapping makes a closed address public", () => {
  const property = fc.property(closedAddress, (number) => {
    const hex = `${(number >>> 16).toString(16)}:${(number & 0xffff).toString(16)}`;
    const wrapped = [
      `::${hex}`,
      `::ffff:${hex}`,
      `::ffff:0:${hex}`,
      `64:ff9b::${hex}`,
      `64:ff9b:1::${hex}`,
      `2002:${hex}::1`,
      `2001:0:${hex}::1`,
    ];
    const spelt = [dotted(number), `::ffff:${dotted(number)}`, String(number), `0x${number.toString(16)}`];
    expect([...wrapped, ...spelt].filter((text) => mayDial(text))).toEqual([]);
  });
  fc.assert(property, RUNS);
});

test("a listed range opens the same closed addresses as Node's own matcher", () => {
  const property = fc.property(
    closedAddress,
    closedAddress,
    fc.integer({ min: 0, max: 32 }),
    (network, address, bits) => {
      const oracle = new BlockList();
      oracle.addSubnet(dotted(network), bits);
      expect(mayDial(dotted(address), [parseRange(`${dotted(network)}/${bits}`)])).toBe(oracle.check(dotted(address)));
    },
  );
  fc.assert(property, RUNS);
});
