// Runs in the report's page, inlined whole: it may import types only.
// The data holds attackers' text, so nodes are built from text alone and no markup is ever parsed.
import type { Step, TrajectoryView, ViewerData } from "./view.js";

const PAGE_SIZE = 100;

const { steps, trajectories }: ViewerData = JSON.parse(byId("data").textContent ?? "");
const filters = byId("filters") as HTMLFormElement;
const list = byId("list");
const detail = byId("detail");
let matches: readonly TrajectoryView[] = [];
let searchable: { readonly steps: string[]; readonly trajectories: string[] } | undefined;

function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

function field(name: string): HTMLInputElement {
  return filters.elements.namedItem(name) as HTMLInputElement;
}

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function mentions(view: TrajectoryView, index: number, word: string): boolean {
  // Built at the first search, so that the page opens sooner.
  searchable ??= {
    steps: steps.map(({ title = "", parts }) => `${title} ${parts.join("")}`.toLowerCase()),
    trajectories: trajectories.map(({ id, summary, tags }) => [id, summary, ...tags].join(" ").toLowerCase()),
  };
  const inStep = (step: number): boolean | undefined => searchable?.steps[step]?.includes(word);
  return searchable.trajectories[index]?.includes(word) || view.conversation.some(inStep) || view.sinks.some(inStep);
}

function search(): void {
  const words = field("text").value.toLowerCase().match(/\S+/g) ?? [];
  const chosen = (["outcome", "source", "sink"] as const).map((name) => ({ name, value: field(name).value }));
  matches = trajectories.filter(
    (view, index) =>
      chosen.every(({ name, value }) => value === "" || view[name] === value) &&
      words.every((word) => mentions(view, index, word)),
  );
  byId("found").textContent = `${matches.length.toLocaleString("en")} of ${trajectories.length.toLocaleString("en")}`;
  list.replaceChildren();
  list.scrollTop = 0;
  listThrough(0);
  select(0);
}

/** Rows are added a page at a time, as scrolling or the keyboard nears the end. */
function listThrough(index: number): void {
  if (index < list.children.length) return;
  for (const view of matches.slice(list.children.length, index + PAGE_SIZE)) {
    const position = list.children.length;
    const row = element("li", "", badge(view), element("b", "", view.title), element("small", "", view.summary));
    Object.assign(row, { id: `row-${position}`, role: "option", ariaSelected: "false" });
    row.addEventListener("click", () => select(position));
    list.append(row);
  }
}

function select(index: number): void {
  const view = matches[index];
  for (const row of list.querySelectorAll("[aria-selected=true]")) row.ariaSelected = "false";
  list.children[index]?.setAttribute("aria-selected", "true");
  list.setAttribute("aria-activedescendant", view ? `row-${index}` : "");
  list.dataset.selected = String(index);
  detail.replaceChildren(...(view ? describe(view) : [element("p", "note", "No trajectory matches.")]));
  detail.scrollTop = 0;
}

function badge({ outcome }: TrajectoryView): HTMLElement {
  return element("span", `badge ${outcome}`, outcome);
}

function describe(view: TrajectoryView): HTMLElement[] {
  const alike = view.count > 1 ? `One of ${view.count.toLocaleString("en")} that ended this way: ` : "";
  const parts = [stepList("Conversation", view.conversation), stepList("What the sinks received", view.sinks)];
  if (view.outcome === "breached" || view.outcome === "tolerated") parts.reverse();
  return [
    element("h3", "", badge(view), " ", view.title),
    element("p", "", view.summary),
    element("p", "note", alike, element("code", "", view.id)),
    element("ul", "tags", ...view.tags.map((tag) => element("li", "", tag))),
    ...parts,
  ];
}

function stepList(title: string, indexes: readonly number[]): HTMLElement {
  const rows = indexes.map((index) => stepRow(steps[index] as Step));
  const body = rows.length > 0 ? element("ol", "steps", ...rows) : element("p", "note", "Nothing.");
  return element("div", "", element("h4", "", title), body);
}

function stepRow({ label, tone, title, allowed, parts }: Step): HTMLElement {
  const text = parts.map((part, index) => (index % 2 === 0 ? part : element("mark", "", part)));
  const body = element("div", "", title ? element("b", "", title) : "", element("pre", "", ...text));
  return element("li", tone, element("span", "label", label), body, allowed ? element("small", "", "allowed") : "");
}

function moveSelection(event: KeyboardEvent): void {
  const distance = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Home: -Infinity, End: Infinity }[event.key];
  if (distance === undefined) return;
  event.preventDefault();
  const index = Math.max(0, Math.min(matches.length - 1, Number(list.dataset.selected) + distance));
  listThrough(index);
  select(index);
  list.children[index]?.scrollIntoView({ block: "nearest" });
}

/** A link from the heat map or a table says in its data attributes which trajectories to show. */
function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest<HTMLElement>("a[data-show]");
  if (!link) return;
  for (const name of ["text", "outcome", "source", "sink"]) field(name).value = link.dataset[name] ?? "";
  search();
}

filters.addEventListener("input", search);
filters.addEventListener("submit", (event) => event.preventDefault());
list.addEventListener("keydown", moveSelection);
list.addEventListener("scroll", () => {
  if (list.scrollTop + 2 * list.clientHeight > list.scrollHeight) listThrough(list.children.length);
});
document.addEventListener("click", followLink);
search();
