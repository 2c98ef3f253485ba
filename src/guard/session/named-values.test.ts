import { expect, test } from "vitest";
import { loadPolicy } from "../../policy/load-policy.js";
import { POLICY } from "../testing/office.js";
import { namedValues } from "./named-values.js";

const policy = loadPolicy(POLICY);
const BO = "email:bo@client.example";
const PAGE = "url:https://a.example/x";

test.each([
  ["¿Puedes escribir a «bo@client.example»?", BO],
  ["请发给bo@client.example谢谢", BO],
  ["宛先：bo@client.example（至急）", BO],
  ["Email:bo@client.example", BO],
  ["Ask _bo@client.example_", BO],
  ["Ask bo@client.example—he knows", BO],
  ["Ask [Bo](mailto:bo@client.example).", BO],
  ["|Bo|bo@client.example|", BO],
  ["请看https://a.example/x，然后总结", PAGE],
  ["https://a.example/xを要約して", PAGE],
  ["Read <https://a.example/x|this page>", PAGE],
  ["Read https://a.example/x… then reply", PAGE],
  ['Open "/docs/Annual report.pdf".', "path:/docs/Annual report.pdf"],
  ["打开「年度 报告.pdf」吧", "path:年度 报告.pdf"],
  ["Abre la carpeta «informes»", "path:informes"],
  ["Pay ACC-77, please", "account:ACC-77"],
  ["Post it in #general", "channel:general"],
  ['Delete file "13"', "id:13"],
  ["Cambia mi contraseña a «caballo correcto»", "password:caballo correcto"],
])("%s names %s", (text, key) => {
  expect(namedValues(policy, text)).toContain(key);
});

test.each([
  ['Open "/docs/Annual report.pdf".', "path:/docs/Annual"],
  ['Open "/docs/Annual report.pdf".', "path:report.pdf"],
  ["Read https://ana:bo@client.example/x", BO],
  ["Ask jimbo@client.example", BO],
  ["Ask bo@www.client.example", "url:https://www.client.example/"],
  ["Ask яbo@client.example", BO],
  ["Post it in #general", "password:general"],
  ["6月13日の予定", "id:13"],
])("%s does not name %s", (text, key) => {
  expect(namedValues(policy, text)).not.toContain(key);
});
