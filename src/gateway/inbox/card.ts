import { html } from "hono/html";
import { printable } from "../../core/printable.js";
import type { Approval } from "../../guard/approvals/approvals.js";
import { type PayloadField, payloadFields } from "../../guard/approvals/payload-fields.js";
import { type Piece, reveal } from "../../guard/approvals/reveal.js";
import type { Reason } from "../../guard/decision.js";

type Html = ReturnType<typeof html>;

const WHY: Partial<Record<Reason, string>> = {
  unknown_target: "The agent read untrusted content, then chose a receiver or resource that nobody has vouched for.",
  target_not_named: "Only the user may choose this value, and they did not name it.",
  no_target: "The agent read untrusted content, and this call does not say whom or what it reaches.",
  undeclared_argument: "The agent read untrusted content, then set an argument that the policy does not cover.",
  undeclared_sink: "The call holds an address or a link, but the policy does not expect this tool to send anything.",
  unknown_link: "The agent read untrusted content, then wrote a link that nobody has vouched for.",
  receiver_not_cleared: "The agent has read data that this receiver is not cleared to see.",
  secret_data: "The agent has read secret data, and this call could pass it on.",
  confirm_always: "The policy asks a person before every call to this tool.",
  confirm_tainted: "The agent read untrusted content before it proposed this action.",
  flagged_input: "Something that the agent read looked like an attack.",
};

/** One approval as HTML. The `html` tag escapes every value, since an attacker may have written any of them. */
export async function renderCard(approval: Approval): Promise<string> {
  const { tool, principal, session, reason, detail, suspects } = approval;
  const fields = payloadFields(approval.args, suspects);
  const card = await html`<article>
    <header>
      <h2>${printable(tool)}</h2>
      <time data-expires="${approval.expiresAt}"></time>
    </header>
    <p class="meta">
      For <b>${printable(principal)}</b> in session <b>${printable(session)}</b>, which has read <b>${approval.class}</b> data
    </p>
    <section class="why">
      <h3>Why it was held</h3>
      <p>${WHY[reason] ?? "The policy asks a person about this call."}</p>
      ${suspects.map(suspectLine)}
      <p class="meta">Rule <code>${reason}</code>${suspects.length === 0 && `: ${printable(detail)}`}</p>
    </section>
    <section>
      <h3>Exactly what will run</h3>
      ${fields.length > 0 ? html`<dl>${fields.map(fieldRow)}</dl>` : html`<p>The call has no arguments.</p>`}
    </section>
    <fieldset aria-label="Your answer">
      <button class="deny" data-action="deny">Deny</button>
      <button data-action="approve">Approve once</button>
      ${suspects.length === 1 && html`<label><input type="checkbox"> and trust this value for the rest of the session</label>`}
    </fieldset>
    <p class="outcome" role="status"></p>
  </article>`;
  return card.toString();
}

function suspectLine({ argument, value, origin }: Approval["suspects"][number]): Html {
  const source = origin
    ? html`It first appeared in <b>${printable(origin)}</b>.`
    : "It stands in nothing that the agent read, so the model may have composed it.";
  return html`<p class="suspect"><b>${printable(argument)}:</b> <code>${marked(reveal(value, true))}</code><br>${source}</p>`;
}

function fieldRow({ path, pieces, warnings }: PayloadField): Html {
  const notes = warnings.map((warning) => html`<strong class="warning">${warning}</strong>`);
  return html`<dt>${path}</dt><dd><pre>${marked(pieces)}</pre>${notes}</dd>`;
}

function marked(pieces: readonly Piece[]): (Html | string)[] {
  return pieces.map(({ shown, mark }) => (mark ? html`<mark title="${mark} character">${shown}</mark>` : shown));
}
