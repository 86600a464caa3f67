// An MCP server over stdio that answers with exact text. Its argument is JSON: each key is a method,
// or a method and a cursor, tool or URI; each value is what follows the id in the reply.
import { createInterface } from "node:readline";

const replies = {
  initialize:
    '"result":{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"pot","version":"1"}}',
  "tools/list": '"result":{"tools":[{"name":"pour","inputSchema":{"type":"object"}}]}',
  ...JSON.parse(process.argv[2]),
};
const send = (text) => process.stdout.write(`{"jsonrpc":"2.0",${text}}\n`);

createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params = {} } = JSON.parse(line);
  if (id === undefined) return;
  const key = `${method} ${params.cursor ?? params.name ?? params.uri}`;
  const reply = replies[key] ?? replies[method] ?? '"error":{"code":-32601,"message":"No"}';
  // $REQUEST stands for the request as it arrived, and $ARGUMENTS for a tool's arguments.
  const filled = reply
    .replace("$REQUEST", () => JSON.stringify(line))
    .replace("$ARGUMENTS", () => /"arguments":(\{.*?\})/.exec(line)[1]);
  let reports = 0;
  function step() {
    if (reports++ >= (params.arguments?.reports ?? 0)) return send(`"id":${id},${filled}`);
    const progress = {
      progressToken: params._meta.progressToken,
      progress: reports,
      message: "hot",
    };
    send(`"method":"notifications/progress","params":${JSON.stringify(progress)}`);
    setTimeout(step, params.arguments.pauseMs).unref();
  }
  step();
});
