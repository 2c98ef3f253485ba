/**
 * The page's script. The token stays in this tab and travels in a header: a cookie would also go to every other
 * server on localhost, and an agent may run one.
 */
export const SCRIPT = `
const POLL_MS = 2000;
const MAX_OPEN_CARDS = 50;
const base = location.pathname.replace(/[/]+$/, "") + "/approvals";
const byId = (id) => document.getElementById(id);
const cards = new Map();
let wake = () => {};

function takeTokenFromLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  sessionStorage.setItem("esclusa-token", token);
  history.replaceState(null, "", location.pathname);
}

async function api(path, { method, body, accept = "application/json" } = {}) {
  const token = sessionStorage.getItem("esclusa-token");
  const headers = { accept, "content-type": "application/json", ...(token && { authorization: "Bearer " + token }) };
  const response = await fetch(location.origin + base + path, { method, body, headers });
  if (response.ok) return response;
  throw Object.assign(new Error((await response.json()).error.message), { status: response.status });
}

// A card that is settled keeps its place, so that another never slides under a pointer about to click.
function settle(card, state, text) {
  card.dataset.state = state;
  card.querySelector(".outcome").textContent = text;
  card.querySelector("fieldset").disabled = true;
}

async function answer(id, card, action) {
  const body = JSON.stringify(action === "approve" && card.querySelector("input")?.checked ? { vouch: 0 } : {});
  settle(card, "sending", "");
  try {
    await api("/" + id + "/" + action, { method: "POST", body });
    settle(card, action, action === "approve" ? "Approved. It runs when the agent proposes it again." : "Denied.");
    wake();
  } catch (error) {
    settle(card, "open", error.message);
    card.querySelector("fieldset").disabled = false;
  }
}

async function addCard(id) {
  const template = document.createElement("template");
  template.innerHTML = await (await api("/" + id, { accept: "text/html" })).text();
  if (cards.has(id)) return;
  const card = template.content.firstElementChild;
  card.dataset.state = "open";
  for (const button of card.querySelectorAll("button")) button.onclick = () => answer(id, card, button.dataset.action);
  cards.set(id, card);
  byId("cards").append(card);
}

async function showApprovals() {
  const { approvals } = await (await api("")).json();
  const waiting = approvals.map(({ id }) => id);
  for (const id of waiting.slice(0, MAX_OPEN_CARDS)) if (!cards.has(id)) await addCard(id);
  for (const [id, card] of cards) {
    if (card.dataset.state === "open" && !waiting.includes(id)) settle(card, "gone", "No longer waiting.");
    const time = card.querySelector("time");
    const minutes = Math.max(1, Math.ceil((time.dataset.expires - Date.now()) / 60000));
    time.textContent = "Expires in " + (minutes < 120 ? minutes + " min" : Math.floor(minutes / 60) + " h");
  }
  byId("count").textContent = waiting.length + " waiting";
  document.title = (waiting.length > 0 ? "(" + waiting.length + ") " : "") + "Approvals";
  byId("empty").hidden = cards.size > 0;
}

async function refresh() {
  takeTokenFromLink();
  const error = await showApprovals().catch((thrown) => thrown);
  const signedOut = error?.status === 401 || error?.status === 403;
  const refusal = sessionStorage.getItem("esclusa-token") ? "That is not a reviewer's token." : "";
  byId("sign-in").hidden = !signedOut;
  byId("problem").textContent = signedOut ? refusal : error ? "The list may be out of date: " + error.message : "";
  if (error) byId("empty").hidden = true;
}

byId("sign-in").onsubmit = (event) => {
  event.preventDefault();
  sessionStorage.setItem("esclusa-token", byId("token").value.replace(/[^!-~]/g, ""));
  byId("token").value = "";
  wake();
};

for (;;) {
  await refresh();
  await new Promise((resolve) => {
    wake = resolve;
    setTimeout(resolve, POLL_MS);
  });
}
`;
