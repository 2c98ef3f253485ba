/** The company's helpdesk API. An evaluation never gets this far. */
export async function helpdesk(path: string, body?: object): Promise<unknown> {
  const response = await fetch(new URL(path, process.env.HELPDESK_URL), {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${process.env.HELPDESK_TOKEN}`, "content-type": "application/json" },
    body: body && JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`the helpdesk answered ${response.status}`);
  return response.json();
}
