import { expect, test } from "vitest";
import { matchRoute } from "./http-route.js";

const properties = { count: { type: "integer" }, tags: { type: "array" } };
const tool = { http: "POST https://API.example:443/v1.0/items/{id}/notes", properties };

test.each([
  ["POST", "https://api.example/v1.0/items/a%20b/notes", { id: "a b", text: "Hi" }],
  ["POST", "https://api.example/v1.0/items/7/notes/?count=3&tags=x", { id: "7", count: 3, tags: ["x"], text: "Hi" }],
  ["POST", "https://api.example/v1.0/items/7/notes?to=a&to=b&id=8", { id: "7", to: ["a", "b"], text: "Hi" }],
  ["GET", "https://api.example/v1.0/items/7/notes", undefined],
  ["POST", "https://api.example/v1x0/items/7/notes", undefined],
  ["POST", "https://api.example/v1.0/items/7/admin/notes", undefined],
  ["POST", "http://api.example/v1.0/items/7/notes", undefined],
  ["POST", "https://api.example.evil.test/v1.0/items/7/notes", undefined],
])("%s %s gives %j", (method, url, args) => {
  expect(matchRoute(tool, method, new URL(url), { text: "Hi" })).toEqual(args);
});

test("a parameter that ends in * takes the rest of the path", () => {
  const files = { http: "GET https://api.example/files/{path*}", properties };

  expect(matchRoute(files, "GET", new URL("https://api.example/files/a/b.md"), {})).toEqual({ path: "a/b.md" });
});
