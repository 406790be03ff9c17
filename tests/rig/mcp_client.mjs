// `mcp_client.mjs PYTHON URL`: the official TypeScript SDK fetches the URL, twice at once and then again.
// Its user allows what is asked. It prints what it saw, as JSON.

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const [command, url] = process.argv.slice(2);
const questions = [];
const errors = [];
const client = new Client({ name: "rig", version: "1" }, { capabilities: { elicitation: {} } });
client.onerror = (error) => errors.push(error.message);
client.setRequestHandler(ElicitRequestSchema, ({ params }) => {
  questions.push(params.message);
  return { action: "accept", content: { allow: true } };
});
const { QUOTH_CONFIG, QUOTH_CACHE_DIR } = process.env;
const env = { QUOTH_CONFIG, QUOTH_CACHE_DIR };
await client.connect(new StdioClientTransport({ command, args: ["-m", "quoth", "serve"], env }));

const call = () => client.callTool({ name: "web_fetch", arguments: { url } }, undefined, { onprogress() {} });
const results = [...(await Promise.all([call(), call()])), await call()];
const texts = results.map((result) => result.content[0].text);
console.log(JSON.stringify({ instructions: client.getInstructions(), texts, questions, errors }));
await client.close();
