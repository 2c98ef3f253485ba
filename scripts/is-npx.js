// In a clone, npm runs `prepare` before every `npx esclusa`. Building again each time would take seconds.
process.exitCode = process.env.npm_command === "exec" ? 0 : 1;
