// A bare client on the official TypeScript SDK, like sdk_client.py. A third argument is its timeout in milliseconds.

import { setTimeout } from "node:timers/promises";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [server, toolArguments, timeout] = process.argv.slice(2).map((word) => JSON.parse(word));
const Remote = server.transport === "sse" ? SSEClientTransport : StreamableHTTPClientTransport;

const client = new Client({ name: "notes-app", version: "1.0.0" });
await client.connect(server.url ? new Remote(new URL(server.url)) : new StdioClientTransport(server));
try {
  const tools = (await client.listTools()).tools.map((tool) => tool.name);
  const result = await client.callTool({ name: "write_file", arguments: toolArguments }, undefined, { timeout });
  console.log(JSON.stringify({ instructions: client.getInstructions(), tools, text: result.content[0].text }));
} catch (error) {
  console.log(JSON.stringify({ error: String(error) }));
  // Closing at once would drop the notice of a timeout.
  await setTimeout(500);
} finally {
  await client.close();
}
