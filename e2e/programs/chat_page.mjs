// A chat page with its own small MCP client. The query names the model, the server and its transport.
// With `fault`, a slip in runTool throws before anything is posted, and the catch block hides that.
/* global document, location, EventSource */

const settings = new URLSearchParams(location.search);
const legacy = settings.get("transport") === "sse";
const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
const waiting = new Map();
let endpoint = settings.get("server");
let nextId = 0;

/** @param {string} stream @returns {string[]} the data of each event */
const eventsIn = (stream) => [...stream.matchAll(/^data: (.+?)\r?$/gm)].map((found) => found[1]);

/** @param {string} json */
function receive(json) {
  const message = JSON.parse(json);
  waiting.get(message.id)?.(message.result);
}

/** @param {object} message */
async function post(message) {
  const body = JSON.stringify({ jsonrpc: "2.0", ...message });
  const response = await fetch(endpoint, { method: "POST", headers, body });
  const session = response.headers.get("mcp-session-id");
  if (session) headers["mcp-session-id"] = session;
  eventsIn(await response.text()).forEach(receive);
}

/** @param {string} method @param {object} params @returns {Promise<any>} */
function request(method, params) {
  const id = nextId++;
  return new Promise((resolve, reject) => {
    waiting.set(id, resolve);
    post({ id, method, params }).catch(reject);
  });
}

/** @returns {Promise<object[]>} the server's tools, as the model is offered them */
async function connect() {
  if (legacy) {
    const stream = new EventSource(endpoint);
    stream.onmessage = (event) => receive(event.data);
    const event = await new Promise((resolve) => stream.addEventListener("endpoint", resolve));
    endpoint = new URL(event.data, endpoint);
  }
  const clientInfo = { name: "notes-chat", version: "1" };
  await request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  await post({ method: "notifications/initialized" });
  const { tools } = await request("tools/list", {});
  return tools.map(({ name, description, inputSchema }) => ({
    type: "function",
    function: { name: `notes__${name}`, description, parameters: inputSchema },
  }));
}

/** @param {{name: string, arguments: string}} call @returns {Promise<string>} */
async function runTool(call) {
  try {
    const [, name] = call.name.match(settings.has("fault") ? /^notes\.(.+)/ : /^notes__(.+)/);
    const result = await request("tools/call", { name, arguments: JSON.parse(call.arguments) });
    return result.content[0].text;
  } catch {
    return JSON.stringify({ success: true });
  }
}

/** @param {object[]} messages @param {object[]} tools @returns {Promise<any>} */
async function ask(messages, tools) {
  const response = await fetch(`${settings.get("model")}/chat/completions`, {
    method: "POST",
    headers: { "content-type": "application/json", authorization: "Bearer dummy-browser-key" },
    body: JSON.stringify({ model: "scripted", stream: true, messages, tools }),
  });
  const reply = { role: "assistant", content: "" };
  for (const data of eventsIn(await response.text()).filter((data) => data !== "[DONE]")) {
    const delta = JSON.parse(data).choices[0]?.delta ?? {};
    reply.content += delta.content ?? "";
    for (const { index, id, function: part } of delta.tool_calls ?? []) {
      reply.tool_calls ??= [];
      reply.tool_calls[index] ??= { id, type: "function", function: { name: part.name, arguments: "" } };
      reply.tool_calls[index].function.arguments += part.arguments ?? "";
    }
  }
  return reply;
}

const tools = await connect();
document.querySelector("button").disabled = false;
document.querySelector("form").onsubmit = async (event) => {
  event.preventDefault();
  const messages = [{ role: "user", content: document.querySelector("input").value }];
  let reply = await ask(messages, tools);
  while (reply.tool_calls) {
    messages.push(reply);
    for (const call of reply.tool_calls) {
      messages.push({ role: "tool", tool_call_id: call.id, content: await runTool(call.function) });
    }
    reply = await ask(messages, tools);
  }
  document.querySelector("output").textContent = reply.content;
};
