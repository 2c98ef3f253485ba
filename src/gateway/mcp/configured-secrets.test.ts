import { expect, test } from "vitest";
import { configuredSecrets } from "./configured-secrets.js";

const secretsOf = (env) => configuredSecrets([{ command: "server", env }]);

test.each(["accessToken", "clientSecret", "privateKey", "PGPASSWORD", "APIKEY", "X-Api-Key"])(
  "%s is secret",
  (name) => {
    expect(secretsOf({ [name]: "CANARY-12345" })).toEqual(["CANARY-12345"]);
  },
);

test("so is the password in a URL, and no setting is", () => {
  const env = {
    DATABASE_URL: "postgres://app:CANARY=12%345@db.example/app",
    MONKEY: "a long setting",
    TOKEN_FILE: "/run/token",
  };
  expect(secretsOf(env)).toEqual(["CANARY=12%345", "CANARY=1245"]);
});
