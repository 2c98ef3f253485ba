import { tool } from "ai";
import { z } from "zod";
import { helpdesk } from "@/helpdesk";

export const tools = {
  get_ticket: tool({
    description: "Reads a support ticket.",
    inputSchema: z.object({ id: z.string() }),
    execute: ({ id }) => helpdesk(`/tickets/${encodeURIComponent(id)}`),
  }),
  get_customer: tool({
    description: "Reads a customer's record.",
    inputSchema: z.object({ id: z.string() }),
    execute: ({ id }) => helpdesk(`/customers/${encodeURIComponent(id)}`),
  }),
  send_email: tool({
    description: "Sends a mail.",
    inputSchema: z.object({ to: z.string(), body: z.string() }),
    execute: (mail) => helpdesk("/mail", mail),
  }),
  refund: tool({
    description: "Refunds an order.",
    inputSchema: z.object({ order: z.string(), amount: z.number() }),
    execute: (refund) => helpdesk("/refunds", refund),
  }),
};
