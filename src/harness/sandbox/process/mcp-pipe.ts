// Run as a script, it stands in for an MCP server over stdio: it joins its caller to the sandbox at the given port.
import { request } from "node:http";

request({ host: "127.0.0.1", port: Number(process.argv[2]), method: "CONNECT", path: process.argv[3] })
  .on("connect", (_response, socket) => {
    process.stdin.pipe(socket).pipe(process.stdout);
    socket.on("close", () => process.stdin.destroy());
  })
  .end();
