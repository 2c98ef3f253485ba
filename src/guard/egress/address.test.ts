import fc from "fast-check";
import { expect, test } from "vitest";
import { mayDial, parseRange, SIMULATED_ADDRESS } from "./address.js";

test.each([
  ...["0.0.0.0", "127.0.0.1", "127.255.0.9", "10.1.2.3", "172.16.0.1", "172.31.255.255", "192.168.0.1"],
  ...["169.254.169.254", "100.100.100.200", "168.63.129.16", "192.0.0.192", "198.18.0.1", "203.0.113.1"],
  ...["224.0.0.1", "240.0.0.1", "255.255.255.255"],
  ...["::", "::1", "0:0:0:0:0:0:0:1", "fe80::1", "fe80::1%eth0", "fd00:ec2::254", "fec0::1", "ff02::1"],
  ...["::ffff:127.0.0.1", "::ffff:7f00:1", "::127.0.0.1", "::7f00:1", "::ffff:0:a00:1", "64:ff9b::a9fe:a9fe"],
  ...["64:ff9b:1::1", "2002:7f00:1::", "2001::1", "2001:db8::1"],
  ...["2130706433", "0x7f.1", "0177.0.0.1", "127.1", "localhost", ""],
])("%j is not public", (address) => {
  expect(mayDial(address)).toBe(false);
});

test.each([SIMULATED_ADDRESS, "172.32.0.1", "11.0.0.1", "2a00::1", "::ffff:11.0.0.1", "64:ff9b::b00:1"])(
  "%s is public",
  (address) => expect(mayDial(address)).toBe(true),
);

test("an IPv4 address has the same class inside an IPv6 one", () => {
  const property = fc.property(fc.ipV4(), fc.constantFrom("::ffff:", "64:ff9b::"), (address, prefix) => {
    expect(mayDial(prefix + address)).toBe(mayDial(address));
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ["10.0.0.0/8", "10.9.9.9", true],
  ["10.0.0.0/8", "::ffff:10.9.9.9", true],
  ["10.0.0.5", "10.0.0.6", false],
  ["127.0.0.1", "::1", false],
  ["fd00::/8", "fd12::1", true],
])("listing %s lets %s be dialled: %s", (entry, address, want) => {
  expect(mayDial(address, [parseRange(entry)])).toBe(want);
});

test.each(["localhost", "10/8", "010.0.0.1", "10.0.0.0/33", "10.0.0.0/"])("%s is not a range", (entry) => {
  expect(() => parseRange(entry)).toThrow("invalid_egress_rule");
});
