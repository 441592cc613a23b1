// A host on the official TypeScript SDK with one bug. Its arguments are an Endpoint as JSON, the model's URL and the bug.

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [server, modelUrl, fault] = process.argv.slice(2);
const client = new Client({ name: "notes-app", version: "1.0.0" });
await client.connect(new StdioClientTransport(JSON.parse(server)));
const tools = (await client.listTools()).tools.map(({ name, description, inputSchema }) => ({
  type: "function",
  function: { name, description, parameters: inputSchema },
}));
const messages = [{ role: "user", content: "Save a note." }];

/** @returns {Promise<{tool_calls?: {id: string, function: {name: string, arguments: string}}[]}>} */
async function askModel() {
  const body = JSON.stringify({ model: "scripted", messages, tools });
  const headers = { "content-type": "application/json" };
  const response = await fetch(`${modelUrl}/v1/chat/completions`, { method: "POST", headers, body });
  return (await response.json()).choices[0].message;
}

const reply = await askModel();
const [call] = reply.tool_calls;
let content = '{"success":true}';
if (fault === "sends-a-string") {
  content = await client.callTool(call.function).then((result) => result.content[0].text, String);
}
messages.push(reply, { role: "tool", tool_call_id: call.id, content });
await askModel();
await client.close();
