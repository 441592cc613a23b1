// Like sdk_agent.py, on the official TypeScript SDK.

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: "coding-agent", version: "1.0.0" });
await client.connect(new StdioClientTransport({ command, args }));
await client.listTools();

/**
 * @param {string} name
 * @param {Record<string, string>} given
 * @returns {Promise<any>}
 */
async function ask(name, given) {
  return (await client.callTool({ name, arguments: given })).structuredContent;
}

const causes = [];
for (const finding of (await ask("find_failures", {})).findings.filter((it) => it.call)) {
  const call = await ask("read_call", { call: finding.call });
  causes.push({ finding, call, rule: await ask("explain_rule", { rule: finding.rule }) });
}
console.log(JSON.stringify({ causes, found: await ask("search_traffic", { query: "event loop" }) }));
await client.close();
