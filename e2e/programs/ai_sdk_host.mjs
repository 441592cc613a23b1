// One turn on the Vercel AI SDK, over streamed Anthropic Messages. Its argument is a Setup as JSON.

import { createAnthropic } from "@ai-sdk/anthropic";
import { createMCPClient } from "@ai-sdk/mcp";
import { Experimental_StdioMCPTransport } from "@ai-sdk/mcp/mcp-stdio";
import { isStepCount, streamText } from "ai";

const setup = JSON.parse(process.argv[2]);
const { transport, command, args, url } = setup.server;

/** @returns {Experimental_StdioMCPTransport} */
function stdio() {
  const child = new Experimental_StdioMCPTransport({ command, args });
  // By default the server has 1 s to start and answer `server/discover`.
  return Object.assign(child, { waitsForProtocolVersionDiscovery: setup.patient });
}

const client = await createMCPClient({ transport: url ? { type: transport, url } : stdio() });
try {
  const anthropic = createAnthropic({ baseURL: `${setup.model_url}/v1`, apiKey: setup.api_key });
  const result = streamText({
    model: anthropic("scripted"),
    prompt: setup.prompt,
    tools: await client.tools(),
    stopWhen: isStepCount(4),
  });
  console.log(await result.text);
} finally {
  await client.close();
}
